// A store is a folder under `evidence/`. Policy may say who can cite it, and for how long.

import type { Author, StorePolicy } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import type { Message } from "../core/messages.ts";
import { handleOf } from "../core/people.ts";
import { type CoreState, policyOf, trueTime } from "../core/state.ts";
import { hoursAfter, isBefore } from "../core/time.ts";

/** In lower case, so that another spelling of the folder is no way round its policy. */
export function storeOf(path: string): string | undefined {
  return /^evidence\/([^/]+)\//.exec(path)?.[1]?.toLowerCase();
}

function storePolicy(state: CoreState, path: string): StorePolicy {
  return own(policyOf(state).consensus.stores, storeOf(path) ?? "") ?? {};
}

/** A bare handle among the readers stands for that person and all their agents. */
export function mayRead(state: CoreState, path: string, { agent }: Author): boolean {
  const { readers } = storePolicy(state, path);
  return !readers || readers.includes(agent) || readers.includes(handleOf(agent));
}

export function expiryOf(state: CoreState, path: string): string | undefined {
  const { days } = storePolicy(state, path);
  const landed = state.files.get(path)?.at;
  return days === undefined || !landed ? undefined : hoursAfter(trueTime(state, landed), days * 24);
}

/** Why a file that has landed can no longer be relied on. */
export function decayOf(state: CoreState, path: string, now: string): Message | undefined {
  if (state.files.get(path)?.redacted) return { code: "file-redacted", path };
  const expiry = expiryOf(state, path);
  return expiry && !isBefore(now, expiry) ? { code: "file-expired", path, at: expiry } : undefined;
}

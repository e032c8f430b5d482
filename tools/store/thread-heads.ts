// The reducer signs a thread's head whenever it changes. The format is in log/thread-record.ts.
import { CURRENT, keysOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { leafHashHex } from "../log/merkle.ts";
import { writeSignedNote } from "../log/signed-note.ts";
import { headText, openHead } from "../log/thread-record.ts";
import { headPath } from "../referee/state.ts";
import { requireKeys } from "./keys.ts";

/** The heads that these entries have changed, by path under `ledger/`. */
export function signedHeads(state: State, entries: readonly LedgerEntry[]): [string, string][] {
  const { origin, key } = keysOf(state);
  const threads = state.threads.pick([...new Set(entries.map(({ subject }) => subject))]);
  return threads.map(({ id }) => [headPath(id), writeSignedNote(textOf(state, id), origin, requireKeys(key).seed)]);
}

/** For each thread's head file, a test of its bytes that needs no private key. */
export function headChecks(state: State): Map<string, (bytes: Buffer) => boolean> {
  const keys = state.keys.history(CURRENT).map(({ key }) => key);
  return new Map(
    state.threads
      .values()
      .map(({ id }) => [headPath(id), (bytes) => openHead(bytes.toString(), keys) === textOf(state, id)]),
  );
}

function textOf(state: State, thread: string): string {
  const chain = state.heads.history(thread);
  const last = chain.at(-1);
  return headText({
    origin: keysOf(state).origin,
    thread,
    count: chain.length,
    hash: leafHashHex(canonicalJson(last)),
    at: last?.at ?? "",
  });
}

// The pools whose decisions may have changed though no signal has landed in them.
import { policyOf } from "../core/state.ts";
import { isBefore } from "../core/time.ts";
import { type ConsensusState, poolOf, type Signal, signalPath } from "./state.ts";
import { expiryOf } from "./stores.ts";

export function poolsWhere(state: ConsensusState, test: (signal: Signal) => boolean): string[] {
  return [...new Set(state.signals.values().filter(test).map(poolOf))];
}

export function poolsOn(state: ConsensusState, path: string): string[] {
  return poolsWhere(state, ({ id, evidence }) => signalPath(id) === path || evidence.some((each) => each.id === path));
}

/** Those with evidence that has expired since the log's last entry. */
export function poolsExpired(state: ConsensusState, now: string): string[] {
  if (!Object.values(policyOf(state).consensus.stores).some(({ days }) => days !== undefined)) return [];
  const expired = (at: string | undefined): boolean => at !== undefined && isBefore(state.at, at) && !isBefore(now, at);
  return poolsWhere(state, ({ evidence }) => evidence.some(({ id }) => expired(expiryOf(state, id))));
}

// The pools whose decisions may have changed though no signal has landed in them.
import { policyOf } from "../core/state.ts";
import { isBefore } from "../core/time.ts";
import { type ConsensusState, poolOf, signalPath } from "./state.ts";
import { expiryOf } from "./stores.ts";

export function allPools(state: ConsensusState): string[] {
  return state.pools.entries().map(([pool]) => pool);
}

/** Those with a signal that rests on this file, or is this file. */
export function poolsOn(state: ConsensusState, path: string): string[] {
  const id = /G\d+/.exec(path)?.[0] ?? "";
  const ids = signalPath(id) === path ? [id] : state.readings.history(path);
  return [...new Set(state.signals.pick(ids).map(poolOf))];
}

/** Those with evidence that has expired since the log's last entry. */
export function poolsExpired(state: ConsensusState, now: string): string[] {
  if (!Object.values(policyOf(state).consensus.stores).some(({ days }) => days !== undefined)) return [];
  const expired = (at: string | undefined): boolean => at !== undefined && isBefore(state.at, at) && !isBefore(now, at);
  return state.readings.entries().flatMap(([path]) => (expired(expiryOf(state, path)) ? poolsOn(state, path) : []));
}

import { policyOf } from "../core/state.ts";
import { type Attempt, stopsEngine } from "../core/work.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { WorkedCell } from "../ledger/counts.ts";
import type { State } from "../ledger/state.ts";
import { EMPTY_RUN, type RunState, recordAttempt } from "./run-state.ts";

export type { WorkedCell };

/** Every cell that a runner worked and logged, as a shift or a noop, in the order of landing. */
export function loggedWork(state: State): WorkedCell[] {
  return state.worked.values();
}

/** The worked cell that brought an entry, if a runner worked one. */
export function workBehind(state: State, { tx }: Pick<LedgerEntry, "tx">): WorkedCell | undefined {
  return state.worked.get(String(tx));
}

/** What stopped the engine that wrote an entry before it had finished, if anything did. */
export function cutOffOf(state: State, entry: Pick<LedgerEntry, "tx">): Attempt["cutOff"] {
  return workBehind(state, entry)?.attempts.at(-1)?.cutOff;
}

/** As much of the run state as the log shows, for a reader who does not have its ref: no lease, and no unlogged attempt. */
export function loggedRun(state: State): RunState {
  const policy = policyOf(state);
  const cells = loggedWork(state);
  let run = EMPTY_RUN;
  for (const cell of cells) for (const attempt of cell.attempts) run = recordAttempt(run, cell, attempt, policy);
  // An engine is woken on the ref, so the log cannot tell that one is still stopped.
  const rests = Object.entries(run.rests).filter(([, { failure }]) => !stopsEngine(failure));
  return { ...run, rests: Object.fromEntries(rests), capacity: { ...EMPTY_RUN.capacity, k: cells.at(-1)?.k ?? null } };
}

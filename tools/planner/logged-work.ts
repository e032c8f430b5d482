import { LEDGER_SUBJECT } from "../core/ids.ts";
import { policyOf } from "../core/state.ts";
import type { Work } from "../core/work.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { EMPTY_RUN, type RunState, recordAttempt } from "./run-state.ts";

export type WorkedCell = Work & { subject: string; role: string };

/** Every cell that a runner worked and logged, as a shift or a noop, in the order of landing. */
export function loggedWork(state: State): WorkedCell[] {
  return entriesOf(state, LEDGER_SUBJECT).flatMap((entry) => {
    const authority = entry.kind === "submission" ? entry.data.authority : undefined;
    if (authority?.via !== "worker" || !authority.work) return [];
    return { subject: authority.subject, role: authority.role, ...authority.work };
  });
}

/** As much of the run state as the log shows, for a reader who does not have its ref: no lease, and no unlogged attempt. */
export function loggedRun(state: State): RunState {
  const policy = policyOf(state);
  const cells = loggedWork(state);
  let run = EMPTY_RUN;
  for (const cell of cells) for (const attempt of cell.attempts) run = recordAttempt(run, cell, attempt, policy);
  return { ...run, capacity: { ...EMPTY_RUN.capacity, k: cells.at(-1)?.k ?? null } };
}

// What jobs have spent, or may yet spend, that the log does not show: a running job's allowance, and attempts that
// landed nothing. A bill outlives its lease, since an engine whose runner was killed has still spent money.
import { own } from "../core/json.ts";
import type { Attempt } from "../core/work.ts";
import type { Cell } from "./cell.ts";
import type { RunState } from "./run-state.ts";

export interface Bill extends Pick<Cell, "subject" | "role"> {
  since: string;
  /** The dollars that are set aside for it. Missing once it has ended, and where no cap is set. */
  allowance?: number;
  attempts: Attempt[];
}

type BilledJob = { id: string; cell: Pick<Cell, "subject" | "role" | "dollars"> };

export function reserve(run: RunState, { id, cell: { subject, role, dollars } }: BilledJob, now: string): RunState {
  if (dollars === undefined) return run;
  return withBill(run, id, { subject, role, since: now, allowance: dollars, attempts: [] });
}

/** `attempts` are all of the job's so far, so that charging twice after a crash counts nothing twice. */
export function charge(run: RunState, { id, cell: { subject, role } }: BilledJob, attempts: Attempt[]): RunState {
  const [first] = attempts;
  return first ? withBill(run, id, { subject, role, since: first.start, ...billOf(run, id), attempts }) : run;
}

/** Gives back what the job did not spend. */
export function unreserve(run: RunState, id: string): RunState {
  const bill = billOf(run, id);
  return bill ? withBill(run, id, { ...bill, allowance: undefined }) : run;
}

/** Drops the bills of ended jobs that the log now shows. `logged` must have been read after `run`. */
export function withoutLogged(run: RunState, logged: (job: string) => boolean): RunState {
  const kept = Object.entries(run.bills ?? {}).filter(([id, bill]) => bill.allowance !== undefined || !logged(id));
  return run.bills ? { ...run, bills: Object.fromEntries(kept) } : run;
}

function billOf({ bills = {} }: RunState, id: string): Bill | undefined {
  return own(bills, id);
}

function withBill(run: RunState, id: string, bill: Bill): RunState {
  const { [id]: replaced, ...others } = run.bills ?? {};
  const hasSpent = bill.attempts.some(
    ({ usage }) => usage && (usage.dollars || usage.inputTokens || usage.outputTokens),
  );
  if (bill.allowance !== undefined || hasSpent) return { ...run, bills: { ...others, [id]: bill } };
  return replaced ? { ...run, bills: others } : run;
}

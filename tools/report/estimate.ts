// What a run may cost, from what this ledger's own cells have cost. It is a guess, and says on how much it rests.
import { isLive } from "../conveyor/state.ts";
import { sum } from "../core/sum.ts";
import { counted, inDollars } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import type { Cell } from "../planner/cell.ts";
import { dollarsOf, fundsOf, isPriced, type PaidCell, paidCells } from "../planner/money.ts";
import type { RunState } from "../planner/run-state.ts";

/** Each figure is null where the ledger's history cannot give it. */
export interface Estimate {
  /** For the cells that would start now, each at the mean for its role. */
  dollars: number | null;
  /** For taking every live idea as far as the finished ones went. */
  wholeRun: number | null;
  /** What the caps still allow. */
  atMost: number | null;
  /** The priced cells that it rests on. */
  from: number;
}

export function estimateOf(state: State, run: RunState, starting: Pick<Cell, "role">[], now: string): Estimate {
  const priced = paidCells(state, run).filter(({ attempts }) => attempts.length > 0 && attempts.every(isPriced));
  const total = (cells: PaidCell[]): number => sum(cells.map(({ attempts }) => dollarsOf(attempts)));
  const mean = (cells: PaidCell[]): number | undefined => (cells.length ? total(cells) / cells.length : undefined);
  const usual = mean(priced);
  const ofRole = ({ role }: Pick<Cell, "role">): number =>
    mean(priced.filter((cell) => cell.role === role)) ?? usual ?? 0;
  const dollars = usual === undefined ? null : sum(starting.map(ofRole));

  const byIdea = new Map<string, number>();
  for (const cell of priced) byIdea.set(cell.subject, (byIdea.get(cell.subject) ?? 0) + total([cell]));
  const ideas = state.ideas.values();
  const finished = ideas.filter((idea) => !isLive(idea)).flatMap(({ id }) => byIdea.get(id) ?? []);
  const toFinish = ideas
    .filter(isLive)
    .map(({ id }) => Math.max(usual ?? 0, sum(finished) / finished.length - (byIdea.get(id) ?? 0)));
  const left = fundsOf(state, run, now)?.left;
  return {
    dollars,
    wholeRun: finished.length > 0 ? Math.max(dollars ?? 0, sum(toFinish)) : null,
    atMost: left === undefined ? null : Math.max(0, left),
    from: priced.length,
  };
}

export function estimateInWords({ dollars, wholeRun, atMost, from }: Estimate): string {
  const guess =
    dollars === null
      ? "No shift of this ledger has a known cost yet, so there is no estimate."
      : `They would cost about ${inDollars(dollars)}, by the ${counted(from, "shift")} with a known cost.`;
  const whole =
    wholeRun === null
      ? []
      : `Taking every live idea as far as the finished ones went would cost about ${inDollars(wholeRun)}.`;
  const cap =
    atMost === null ? "No cap limits the run: set `running.dollars`." : `The caps allow ${inDollars(atMost)} more.`;
  return [guess, whole, cap].flat().join(" ");
}

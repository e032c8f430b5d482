// The caps on dollars. Each cell is given an allowance when it is leased, and all of it counts until the cell has ended.
import type { Policy } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { sum } from "../core/sum.ts";
import { inDollars } from "../core/wording.ts";
import type { Attempt } from "../core/work.ts";
import type { State } from "../ledger/state.ts";
import type { Bill } from "./bills.ts";
import { loggedWork } from "./logged-work.ts";
import type { RunState } from "./run-state.ts";
import { dateOf, UNWORKED } from "./spending.ts";

export type PaidCell = Omit<Bill, "since"> & { job?: string; since?: string };

/** What the tighter of the ledger's cap and the day's still allows. */
export interface Funds {
  /** After what is spent, and what is set aside for running cells. */
  left: number;
  /** The least with which a cell may start. */
  least: number;
  cap: string;
}

/** What a cell is taken to need in a ledger that has not yet paid for one. */
const FIRST_GUESS = 1;
/** Sums of prices are not exact in binary. */
const ROUNDING = 1e-9;

/** Every cell that a runner has worked or is working, once each: from the log, and from the bills. */
export function paidCells(state: State, { bills = {} }: RunState): PaidCell[] {
  const billed = new Map(Object.entries(bills).map(([job, bill]): [string, PaidCell] => [job, { ...bill, job }]));
  const logged = loggedWork(state).map((cell): PaidCell => {
    const bill = billed.get(cell.job ?? "");
    billed.delete(cell.job ?? "");
    // Work lands before it is charged, so the log may know of one attempt more.
    return bill && bill.attempts.length > cell.attempts.length ? bill : { ...bill, ...cell };
  });
  return [...logged, ...billed.values()];
}

export function dollarsOf(attempts: readonly Attempt[]): number {
  return sum(attempts.map(({ usage }) => usage?.dollars ?? 0));
}

export function heldFor({ allowance = 0, attempts }: PaidCell): number {
  return Math.max(0, allowance - dollarsOf(attempts));
}

/** The mean cost of the cells that landed at a known price. */
export function usualCost(cells: readonly PaidCell[]): number | undefined {
  const priced = cells.filter(({ attempts }) => attempts.at(-1)?.outcome === "landed" && attempts.every(isPriced));
  return priced.length > 0 ? sum(priced.map(({ attempts }) => dollarsOf(attempts))) / priced.length : undefined;
}

export function isPriced({ usage }: Attempt): boolean {
  return typeof usage?.dollars === "number";
}

export function hasDollarCap({ running }: Policy): boolean {
  return (running.dollars ?? running.dollarsPerDay ?? running.dollarsPerShift) !== undefined;
}

export function fundsOf(state: State, run: RunState, now: string): Funds | undefined {
  const { dollars, dollarsPerDay, dollarsPerShift } = policyOf(state).running;
  if (dollars === undefined && dollarsPerDay === undefined) return undefined;
  const cells = paidCells(state, run);
  const isToday = (time = ""): boolean => dateOf(time) === dateOf(now);
  const isRunning = ({ job }: PaidCell): boolean => run.leases.some(({ holder }) => holder === job);
  const today = cells.map((cell) => ({
    ...cell,
    allowance: isRunning(cell) || isToday(cell.since) ? cell.allowance : undefined,
    attempts: cell.attempts.filter(({ end }) => isToday(end)),
  }));
  const caps = [
    { name: "the ledger's cap", limit: dollars, counted: cells },
    { name: "today's cap", limit: dollarsPerDay, counted: today },
  ].flatMap(({ name, limit, counted }) => {
    if (limit === undefined) return [];
    const used = sum(counted.map((cell) => countedAs(cell, dollarsPerShift)));
    const least = dollarsPerShift ?? usualCost(cells) ?? Math.min(FIRST_GUESS, limit / 2);
    return { left: limit - used, least, cap: `${name} of ${inDollars(limit)}` };
  });
  return caps.toSorted((a, b) => a.left - b.left)[0];
}

/** Why one more cell cannot start beside those just chosen, if it cannot. */
export function shortOfFunds({ left, least, cap }: Funds, chosen: number): string | undefined {
  if (left <= ROUNDING) return `${cap} is reached`;
  if (left + ROUNDING >= least * (chosen + 1)) return undefined;
  return `${cap} has ${inDollars(left - least * chosen)} left, and a shift may cost ${inDollars(least)}`;
}

/** With no cap on a shift, the cells that start together share all that is left. */
export function allowanceOf({ running }: Policy, funds: Funds | undefined, starting: number): number | undefined {
  return running.dollarsPerShift ?? (funds && funds.left / starting);
}

/** A cell whose cost is unknown counts as all that it was allowed. */
function countedAs(cell: PaidCell, perShift = 0): number {
  const isUnknown = cell.job && cell.attempts.some((each) => !isPriced(each) && !UNWORKED.includes(each.outcome));
  return Math.max(dollarsOf(cell.attempts) + heldFor(cell), isUnknown ? perShift : 0);
}

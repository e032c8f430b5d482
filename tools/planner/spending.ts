// What the engines have used. Days are UTC, and a week begins on Monday.

import type { Policy } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { sum } from "../core/sum.ts";
import { DAY, formatTime, HOUR, MINUTE } from "../core/time.ts";
import { counted } from "../core/wording.ts";
import { type Attempt, type AttemptEnding, durationOf, type Lane } from "../core/work.ts";
import type { Lease } from "./run-state.ts";

export interface DaysSpending {
  /** By engine. */
  shifts: Record<string, number>;
  milliseconds: number;
  heavyMilliseconds: number;
}

/** This week's days, by date. */
export type Spending = Record<string, DaysSpending>;

/** Spending so far, and the cells that are adding to it. */
export interface Account {
  spending: Spending;
  leases: Pick<Lease, "engine" | "lane" | "since" | "minutes">[];
}

const NOTHING: DaysSpending = { shifts: {}, milliseconds: 0, heavyMilliseconds: 0 };
const HEAVY_UNIT_HOURS = 3;

/** No model worked, so these take time and are not a shift. */
export const UNWORKED: readonly AttemptEnding[] = ["failed-fast", "rate-limit", "fault"];

export function spendingAfter(spending: Spending, lane: Lane, attempt: Attempt): Spending {
  const day = spending[dateOf(attempt.end)] ?? NOTHING;
  const shifts = (own(day.shifts, attempt.engine) ?? 0) + Number(!UNWORKED.includes(attempt.outcome));
  return {
    ...Object.fromEntries(daysOfWeek(spending, attempt.end)),
    [dateOf(attempt.end)]: {
      shifts: { ...day.shifts, [attempt.engine]: shifts },
      milliseconds: day.milliseconds + durationOf(attempt),
      heavyMilliseconds: day.heavyMilliseconds + (lane === "heavy" ? durationOf(attempt) : 0),
    },
  };
}

/** The daily cap that is reached, in words. Running cells count, with the time that they have had. */
export function capReached({ spending, leases }: Account, { running }: Policy, now: string): string | undefined {
  const { shiftsPerDay, hoursPerDay } = running;
  const today = spending[dateOf(now)] ?? NOTHING;
  if (shiftsPerDay !== undefined && sum(Object.values(today.shifts)) + leases.length >= shiftsPerDay) {
    return `today's cap of ${counted(shiftsPerDay, "shift")} is reached`;
  }
  if (hoursPerDay === undefined) return undefined;
  const spent = today.milliseconds + sum(leases.map(({ since }) => durationOf({ start: since, end: now })));
  return spent >= hoursPerDay * HOUR ? `today's cap of ${counted(hoursPerDay, "hour")} is reached` : undefined;
}

/**
 * This week's shifts over an even pace through a weekly allowance. The pace is never less than a day's worth,
 * or Monday's first shift would put an engine far over its ceiling.
 */
export function quotaRatio({ spending, leases }: Account, engine: string, weekly: number, now: string): number {
  const done = sum(daysOfWeek(spending, now).map(([, day]) => own(day.shifts, engine) ?? 0));
  const running = leases.filter((each) => each.engine === engine).length;
  const days = Math.max(1, (Date.parse(now) - weekStart(now)) / DAY);
  return (done + running) / ((weekly * days) / 7);
}

/** This week's HEAVY hours. A running pilot counts for all that it may take. */
export function heavyBudget(account: Account, policy: Policy, now: string): { hours: number; used: number } {
  const done = daysOfWeek(account.spending, now).map(([, day]) => day.heavyMilliseconds);
  const running = account.leases.filter(({ lane }) => lane === "heavy").map(({ minutes }) => minutes * MINUTE);
  return { hours: policy.planning.heavy * HEAVY_UNIT_HOURS, used: sum([...done, ...running]) / HOUR };
}

function daysOfWeek(spending: Spending, now: string): [string, DaysSpending][] {
  const monday = dateOf(formatTime(weekStart(now)));
  return Object.entries(spending).filter(([date]) => date >= monday);
}

function weekStart(now: string): number {
  return Date.parse(dateOf(now)) - ((new Date(now).getUTCDay() + 6) % 7) * DAY;
}

export function dateOf(time: string): string {
  return time.slice(0, 10);
}

// The JSON value on `refs/gatebook/run`. No rule reads it. Losing it repeats work, and forgets what attempts cost
// that never reached the log.
// Every transition is pure and gives a new value, so that a compare-and-swap can simply try it again.

import type { Policy } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { formatTime, hoursAfter, isBefore, MINUTE } from "../core/time.ts";
import { type Attempt, type AttemptEnding, type Failure, type Lane, stopsEngine } from "../core/work.ts";
import type { Bill } from "./bills.ts";
import { adapted, type Capacity, FRESH_CAPACITY } from "./capacity.ts";
import { type Cell, cellKey, clash, type Footprint, type Leg } from "./cell.ts";
import { type Spending, spendingAfter } from "./spending.ts";

export interface Lease extends Footprint, Leg {
  /** Names the runner that holds it. */
  holder: string;
  slot: number;
  since: string;
  until: string;
}

export interface Rest {
  until: string;
  after: AttemptEnding;
  failure?: Failure["kind"];
}

export interface RunState {
  leases: Lease[];
  /** When each of a cell's last fruitless attempts ended, by `cellKey`. */
  attempts: Record<string, string[]>;
  /** The engines at rest, by name. */
  rests: Record<string, Rest>;
  spending: Spending;
  capacity: Capacity;
  /** By job. */
  bills?: Record<string, Bill>;
}

export const EMPTY_RUN: RunState = { leases: [], attempts: {}, rests: {}, spending: {}, capacity: FRESH_CAPACITY };

type CellName = Pick<Footprint, "subject" | "role" | "lane">;

/** What a lease lasts beyond its engine's limit: time to stop the engine, replay its anchors and reduce. */
const GRACE_MINUTES = 15;
/** When a stopped engine's rest ends. */
const NEVER = "9999-12-31T00:00:00Z";
/** For a provider that is busy and names no wait. */
export const BUSY_SECONDS = 60;
const MOST_CELLS_REMEMBERED = 500;

/** These say something about the cell. An engine that fails at once has not tried it. */
export const FRUITLESS: readonly AttemptEnding[] = ["refused", "waiting", "noop", "timeout"];

/**
 * Leases a cell for one attempt by one engine of its route, or gives undefined when a running cell is in its way.
 * Its holder calls this again before each further attempt, which renews the lease.
 */
export function lease(run: RunState, cell: Cell, leg: Leg, holder: string, now: string): RunState | undefined {
  const others = release(expire(run, now), cell, holder);
  const { subject, role, department, lane, reads, slot } = cell;
  const inTheWay = (other: Lease): boolean =>
    (other.lane === lane && other.slot === slot) || clash(cell, other) !== undefined;
  if (others.leases.some(inTheWay)) return undefined;
  const until = formatTime(Date.parse(now) + Math.ceil((leg.minutes + GRACE_MINUTES) * MINUTE));
  const taken = { subject, role, department, lane, reads, ...leg, holder, slot, since: now, until };
  return { ...others, leases: [...others.leases, taken] };
}

/** Frees a cell, unless its lease has run out and gone to another holder. */
export function release(run: RunState, cell: CellName, holder: string): RunState {
  return { ...run, leases: run.leases.filter((each) => each.holder !== holder || cellKey(each) !== cellKey(cell)) };
}

/** Takes in how an attempt ended. Call it before `release`: K grows only if the slots were full. */
export function recordAttempt(run: RunState, cell: CellName, attempt: Attempt, policy: Policy): RunState {
  return {
    ...run,
    attempts: attemptsAfter(run.attempts, cellKey(cell), attempt, policy),
    rests: restsAfter(run, attempt, policy),
    spending: spendingAfter(run.spending, cell.lane, attempt),
    capacity: adapted(run.capacity, cell.lane, attempt, leasesIn(run, "fast").length, policy),
  };
}

/** `recordAttempt`, then `release`. */
export function finish(run: RunState, cell: CellName, holder: string, attempt: Attempt, policy: Policy): RunState {
  return release(recordAttempt(run, cell, attempt, policy), cell, holder);
}

/** Drops the leases and rests that have run out. */
export function expire(run: RunState, now: string): RunState {
  const lasts = ({ until }: { until: string }): boolean => isBefore(now, until);
  const rests = Object.fromEntries(Object.entries(run.rests).filter(([, rest]) => lasts(rest)));
  return { ...run, leases: run.leases.filter(lasts), rests };
}

/** Forgets what a clock that was ahead has dated. Rests keep no start, so all of them end. */
export function withoutFuture(run: RunState, now: string): RunState {
  const attempts = Object.entries(run.attempts).map(([key, ends]) => [key, ends.filter((end) => !isBefore(now, end))]);
  const leases = run.leases.filter(({ since }) => !isBefore(now, since));
  return { ...run, leases, attempts: Object.fromEntries(attempts), rests: {}, capacity: FRESH_CAPACITY };
}

/** The lease that holds a subject's row. */
export function leaseOn(run: RunState, subject: string, now: string): Lease | undefined {
  return run.leases.find((each) => each.subject === subject && isBefore(now, each.until));
}

export function leasesIn(run: RunState, lane: Lane): Lease[] {
  return run.leases.filter((each) => each.lane === lane);
}

/** The outcome of an engine that exited with the record unchanged, and reported no usage limit. */
export function outcomeOfSilence(milliseconds: number, policy: Policy): "failed-fast" | "noop" {
  return milliseconds <= policy.running.fastFailSeconds * 1000 ? "failed-fast" : "noop";
}

export function withoutRest(run: RunState, engine: string): RunState {
  const { [engine]: _ended, ...rests } = run.rests;
  return { ...run, rests };
}

function restsAfter(run: RunState, attempt: Attempt, policy: Policy): RunState["rests"] {
  const { engine, outcome, failure } = attempt;
  // A shift that was under way when its engine was stopped says nothing new of the key or the balance.
  if (stopsEngine(own(run.rests, engine)?.failure)) return run.rests;
  if (failure || outcome === "failed-fast" || outcome === "rate-limit") {
    const rest = { until: endOfRest(attempt, policy), after: outcome, ...(failure && { failure: failure.kind }) };
    return { ...run.rests, [engine]: rest };
  }
  return outcome === "landed" ? withoutRest(run, engine).rests : run.rests;
}

function endOfRest({ failure, end }: Attempt, { running }: Policy): string {
  if (stopsEngine(failure?.kind)) return NEVER;
  const seconds = failure?.seconds ?? (failure?.kind === "busy" ? BUSY_SECONDS : undefined);
  return seconds === undefined
    ? hoursAfter(end, running.engineRestHours)
    : formatTime(Date.parse(end) + Math.ceil(seconds) * 1000);
}

function attemptsAfter(all: RunState["attempts"], key: string, attempt: Attempt, policy: Policy): RunState["attempts"] {
  if (!FRUITLESS.includes(attempt.outcome)) return all;
  const others = Object.entries(all).filter(([other]) => other !== key);
  const ends = [...(own(all, key) ?? []), attempt.end].slice(-policy.running.attempts);
  return Object.fromEntries([...others, [key, ends]].slice(-MOST_CELLS_REMEMBERED));
}

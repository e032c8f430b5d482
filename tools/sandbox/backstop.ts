// The wall clock ends a run only as a last resort, and never gives a result: a busy machine says nothing about the code.
import { cannotReplay, GatebookError } from "../core/diagnostic.ts";
import type { Program, TimeCount } from "../core/run.ts";

/** A slow core needs some 30 s for one second's steps, and a busy one gives a process a fraction of its time. */
const TIMES_THE_LIMIT = { steps: 50, cpu: 10 };
const GRACE_SECONDS = 60;
/** The longest that a timer can wait. */
const MOST_SECONDS = 2_000_000;
const CAUSE = "the wall clock";

export function backstopSeconds(counted: TimeCount, { limits }: Program): number {
  return Math.min(Math.ceil(TIMES_THE_LIMIT[counted] * limits.seconds) + GRACE_SECONDS, MOST_SECONDS);
}

export function pastBackstop(counted: TimeCount, program: Program): GatebookError {
  const why = counted === "steps" ? "is stuck in one call of a built-in function" : "sleeps";
  return cannotReplay(
    `${program.path} could not be run to its end: after ${backstopSeconds(counted, program)} s it had neither finished nor used up its limit. This machine is too slow or too busy, or the code ${why}.`,
    CAUSE,
  );
}

export function isPastBackstop(error: unknown): boolean {
  return error instanceof GatebookError && error.cause === CAUSE;
}

// Adaptive K: up by one while all is well, and halved at a sign of strain.
import type { Policy } from "../core/generated/types.ts";
import { isBefore } from "../core/time.ts";
import { type Attempt, type AttemptEnding, durationOf, type Lane } from "../core/work.ts";

export interface Capacity {
  /** Null until it first moves. */
  k: number | null;
  halvedAt: string | null;
  /** Of the last shifts to land since then, in milliseconds. */
  durations: number[];
}

export const FRESH_CAPACITY: Capacity = { k: null, halvedAt: null, durations: [] };

const STRAIN: readonly AttemptEnding[] = ["rate-limit", "noop", "timeout"];
const SAMPLE = 12;

export function kOf(capacity: Capacity, { running: { k } }: Policy): number {
  return Math.min(k.max, Math.max(k.min, capacity.k ?? k.start));
}

/** `busy` counts the FAST cells that were running, this one included. */
export function adapted(capacity: Capacity, lane: Lane, attempt: Attempt, busy: number, policy: Policy): Capacity {
  // What began before the last halving tells of the old K, so that one burst of failures halves K once.
  if (lane !== "fast" || (capacity.halvedAt && isBefore(attempt.start, capacity.halvedAt))) return capacity;
  const k = kOf(capacity, policy);
  const halved = { k: Math.max(policy.running.k.min, Math.floor(k / 2)), halvedAt: attempt.end, durations: [] };
  if (STRAIN.includes(attempt.outcome)) return halved;
  if (attempt.outcome !== "landed") return capacity;
  const durations = [...capacity.durations, durationOf(attempt)].slice(-2 * SAMPLE);
  if (tailGrows(durations, policy)) return halved;
  return { ...capacity, k: busy >= k ? Math.min(policy.running.k.max, k + 1) : k, durations };
}

/** The tail is a sample's third longest, so that one slow shift is no trend. Nor is a doubling of mere seconds. */
function tailGrows(durations: number[], policy: Policy): boolean {
  if (durations.length < 2 * SAMPLE) return false;
  const tailOf = (sample: number[]): number => sample.toSorted((a, b) => b - a)[2] ?? 0;
  const earlier = tailOf(durations.slice(0, SAMPLE));
  return tailOf(durations.slice(SAMPLE)) > Math.max(2 * earlier, policy.running.fastFailSeconds * 1000);
}

import { DAY } from "../core/time.ts";
import type { Candidate } from "./cell.ts";

/** Depth, and one more for each whole day of waiting. `now` is in milliseconds. */
export function levelOf({ depth, waitingSince }: Candidate, now: number): number {
  return depth + Math.max(0, Math.floor((now - waitingSince) / DAY));
}

/**
 * Champions first, longest waiting first. Then by level and by rating. Ties keep their sources' order, which is by id:
 * breaking them by waiting would take every frozen design through L before any had its R4.
 */
export function queued(candidates: Candidate[], now: number): Candidate[] {
  return candidates.toSorted((a, b) => {
    if (a.champion !== b.champion) return a.champion ? -1 : 1;
    return a.champion ? a.waitingSince - b.waitingSince : levelOf(b, now) - levelOf(a, now) || b.rating - a.rating;
  });
}

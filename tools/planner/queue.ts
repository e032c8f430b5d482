import { DAY } from "../core/time.ts";
import type { Candidate } from "./cell.ts";

/** Depth, and one more for each whole day of waiting. `now` is in milliseconds. */
export function levelOf({ depth, waitingSince }: Candidate, now: number): number {
  return depth + Math.max(0, Math.floor((now - waitingSince) / DAY));
}

/** Champions first, longest waiting first. Then by level, by rating and by waiting. Ties keep their sources' order. */
export function queued(candidates: Candidate[], now: number): Candidate[] {
  return candidates.toSorted((a, b) => {
    if (a.champion !== b.champion) return a.champion ? -1 : 1;
    const merit = a.champion ? 0 : levelOf(b, now) - levelOf(a, now) || b.rating - a.rating;
    return merit || a.waitingSince - b.waitingSince;
  });
}

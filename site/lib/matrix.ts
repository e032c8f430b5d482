import { awaitsOwner } from "#tools/conveyor/owner-waits";
import { type Idea, isLive } from "#tools/conveyor/state";
import { matrixOf } from "#tools/report/matrix";
import { stepsTaken } from "#tools/report/overview";
import { needs } from "./queue.ts";
import { now, siteData, state } from "./site-data.ts";

export const MATRIX_PAGE = 200;

const queued = new Set(needs.map(({ subject, kind }) => `${subject} ${kind}`));
const needsOwnerFor = ({ id }: Idea, ...kinds: string[]): boolean => kinds.some((kind) => queued.has(`${id} ${kind}`));

/** What can hold a live idea up. */
export const HOLDS: Record<string, (idea: Idea) => boolean> = {
  stalled: ({ review }) => review.stalled,
  paused: ({ review }) => review.paused && !review.stalled,
  blocked: (idea) => needsOwnerFor(idea, "blocked"),
  "awaits its owner": (idea) => Boolean(awaitsOwner(state, idea)) || needsOwnerFor(idea, "question", "awaits-owner"),
};

function holdsOn(idea: Idea): string[] {
  return Object.entries(HOLDS).flatMap(([name, holds]) => (isLive(idea) && holds(idea) ? name : []));
}

/** Furthest along first. */
export const rows = matrixOf(state, siteData.run, now)
  .map((row) => ({ ...row, steps: stepsTaken(state, row.idea), holds: holdsOn(row.idea) }))
  .sort((a, b) => b.steps - a.steps);

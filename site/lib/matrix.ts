import { matrixOf } from "#tools/report/matrix";
import { stepsTaken } from "#tools/report/overview";
import { now, siteData, state } from "./site-data.ts";

export const MATRIX_PAGE = 200;

/** Furthest along first. */
export const rows = matrixOf(state, siteData.run, now)
  .map((row) => ({ ...row, steps: stepsTaken(state, row.idea) }))
  .sort((a, b) => b.steps - a.steps);

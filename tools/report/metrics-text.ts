import { DEPARTMENTS } from "../planner/shares.ts";
import type { Metrics } from "./metrics.ts";

export function percent(share: number | null, digits = 0): string {
  return share === null ? "–" : `${(share * 100).toFixed(digits)}%`;
}

/** The metrics beside the north star, by name. One that has nothing to be measured on is left out. */
export function metricsInWords(metrics: Metrics): [name: string, value: string][] {
  const { shifts, noops, velocity, championWeeks, reviewEfficiency, shares, slotUse, planningShare } = metrics;
  const departments = DEPARTMENTS.map(
    (name) => `${name} ${percent(shares[name].recent)} of ${percent(shares[name].budget)}`,
  );
  const rows: [string, unknown, () => string][] = [
    ["Shifts", shifts + noops || null, () => `${shifts}, and ${noops} that produced nothing`],
    ["Recent shares", shifts || null, () => departments.join(", ")],
    [
      "Velocity",
      velocity,
      () => `${velocity?.toFixed(1)} anchored moves a week, over ${championWeeks.toFixed(2)} champion-weeks`,
    ],
    [
      "Review efficiency",
      reviewEfficiency,
      () => `${reviewEfficiency?.toFixed(2)} anchored FATAL or REFRAME for each R4`,
    ],
    ["Slot use", slotUse, () => percent(slotUse)],
    ["Planning", planningShare, () => `${percent(planningShare, 2)} of the time`],
  ];
  return rows.flatMap(([name, measured, words]) => (measured === null ? [] : [[name, words()]]));
}

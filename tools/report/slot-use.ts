import type { Work } from "../core/work.ts";

/**
 * Over the time in which any FAST cell was running: engines' time as a share of K × that time, and planning's time as a
 * share of it. The hours when no runner is at work count for nothing. K at any moment is that of the last cell begun.
 */
export function slotUseOf(cells: Work[]): { slotUse: number | null; planningShare: number | null } {
  const fast = cells.filter(({ lane }) => lane === "fast");
  const steps = fast
    .flatMap(({ attempts, k }) =>
      attempts.flatMap(({ start, end }) => [
        { at: Date.parse(start), change: 1, k },
        { at: Date.parse(end), change: -1, k: undefined },
      ]),
    )
    .sort((a, b) => a.at - b.at);
  const time = { running: 0, used: 0, offered: 0 };
  let [busy, k] = [0, 0];
  for (const [index, step] of steps.entries()) {
    busy += step.change;
    k = step.k ?? k;
    const span = busy > 0 ? (steps[index + 1]?.at ?? step.at) - step.at : 0;
    time.running += span;
    time.used += busy * span;
    time.offered += Math.max(k, busy) * span;
  }
  if (!time.running) return { slotUse: null, planningShare: null };
  const planning = fast.reduce((sum, { planningMs }) => sum + planningMs, 0);
  return { slotUse: time.used / time.offered, planningShare: Math.min(1, planning / time.running) };
}

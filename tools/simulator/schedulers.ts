import { policyOf } from "../core/state.ts";
import { Batch } from "../planner/batch.ts";
import { type Candidate, type Cell, cellKey } from "../planner/cell.ts";
import type { Outlook } from "../planner/inventory.ts";
import { plan } from "../planner/plan.ts";
import { canSimulate } from "./worker.ts";

export interface Scheduler {
  /** The cells to start. `open` is the FAST part of the inventory that could be worked. */
  choose(outlook: Outlook, open: Candidate[]): Cell[];
  planningSeconds: number;
}

/** Each simulation makes its own, since first-come order has a memory. */
export const SCHEDULERS = {
  planner: (): Scheduler => ({
    choose: ({ state, run, now, slots }) => plan(state, run, now, { k: slots, only: canSimulate }).cells,
    planningSeconds: 1,
  }),
  baseline: (): Scheduler => firstCome(20 * 60),
  "instant baseline": (): Scheduler => firstCome(0),
};

export type SchedulerName = keyof typeof SCHEDULERS;

/** Takes cells in the order in which they became eligible, and waits for a whole batch before it plans the next. */
function firstCome(planningSeconds: number): Scheduler {
  let line: string[] = [];
  const choose = ({ state, run, now, slots }: Outlook, open: Candidate[]): Cell[] => {
    const byKey = new Map(open.map((cell) => [cellKey(cell), cell]));
    const running = run.leases.map(cellKey);
    line = [...new Set([...line, ...byKey.keys()])].filter((key) => byKey.has(key) && !running.includes(key));
    if (running.length) return [];
    const batch = new Batch(state, run, policyOf(state).engines, now);
    for (const cell of line.flatMap((key) => byKey.get(key) ?? [])) {
      if (batch.cells.length >= slots || batch.cap()) break;
      if (!batch.obstacle(cell) && batch.route(cell).legs.length) batch.take(cell, "it came first");
    }
    line = line.filter((key) => !batch.cells.some((cell) => cellKey(cell) === key));
    return batch.cells;
  };
  return { choose, planningSeconds };
}

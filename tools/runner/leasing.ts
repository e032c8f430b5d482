import type { State } from "../ledger/state.ts";
import { reserve, withoutLogged } from "../planner/bills.ts";
import type { Leg } from "../planner/cell.ts";
import { loggedWork } from "../planner/logged-work.ts";
import { type Plan, type PlanOptions, plan } from "../planner/plan.ts";
import { lease } from "../planner/run-state.ts";
import { backOff, type RunRef } from "../store/run-ref.ts";
import { dropJob, type Job, newJob } from "./jobs.ts";

export interface Leasing {
  runRef: RunRef;
  workFolder: string;
  now(): string;
  /** The ledger as it stands at this moment, upstream included. */
  latest(): Promise<State>;
  options(state: State): PlanOptions;
  /** The most cells to lease. */
  most?: number;
}

export interface Leased {
  jobs: Job[];
  batch: Plan;
  /** The time spent choosing. */
  milliseconds: number;
}

/**
 * Plans, and leases what an engine can take. The leases are read before the ledger, and a runner frees a cell only once
 * its work has landed. So if the swap succeeds, no cell was planned that another runner had just finished.
 */
export async function leaseCells({ runRef, workFolder, now, latest, options, most }: Leasing): Promise<Leased> {
  for (let races = 1; ; races++) {
    const seen = runRef.read();
    const state = await latest();
    const at = now();
    const given = options(state);
    const started = performance.now();
    const batch = plan(state, seen.run, at, given);
    const milliseconds = performance.now() - started;

    const cells = batch.cells.filter(({ engine }) => engine !== null).slice(0, most);
    const planningMs = Math.round((1000 * milliseconds) / cells.length) / 1000;
    // A job is on disk before its lease exists, so that the next run can free every lease of a runner that was killed.
    const jobs = cells.map((cell) =>
      newJob(workFolder, cell, { attempts: [], lane: cell.lane, slot: cell.slot, k: batch.slots, planningMs }),
    );
    const logged = new Set(loggedWork(state).map(({ job }) => job));
    const run = jobs.reduce<typeof seen.run | undefined>(
      (before, job) => before && lease(reserve(before, job, at), job.cell, job.cell.route[0] as Leg, job.id, at),
      withoutLogged(seen.run, (id) => logged.has(id)),
    );
    let isLeased = false;
    try {
      isLeased = jobs.length === 0 || (run !== undefined && runRef.swap(seen, run));
    } finally {
      if (!isLeased) jobs.forEach(dropJob);
    }
    if (isLeased) return { jobs, batch, milliseconds };
    await backOff(races);
  }
}

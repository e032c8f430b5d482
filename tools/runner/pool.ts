// The worker pool. It never waits for a whole batch: whenever a cell ends, its slot is planned and filled again.
import type { State } from "../ledger/state.ts";
import { cellInWords, cellKey, type Footprint } from "../planner/cell.ts";
import type { Plan, PlanOptions } from "../planner/plan.ts";
import { waitForBusyEngine } from "./busy-engines.ts";
import type { Conclusion } from "./conclude.ts";
import { adoptJobs, type Job, keepJob, leaveJob } from "./jobs.ts";
import { leaseCells } from "./leasing.ts";
import type { LeasingContext } from "./leasing-context.ts";
import { workCell } from "./work-cell.ts";
import type { Watching, Worked } from "./work-context.ts";

export interface PoolOptions extends Watching {
  workFolder: string;
  planning(state: State): PlanOptions;
  once: boolean;
  /** The most cells to start. */
  most: number;
}

/** How often a runner with nothing to land looks for cells that others have made or freed. */
const LOOK_AGAIN = 30_000;
/** Endings that say nothing about a cell, and so never rest it. Without a bound one run could repeat them for ever. */
const FALSE_STARTS = ["failed-fast", "rate-limit", "fault", "interrupted"];
const MOST_FALSE_STARTS = 5;

export class Pool {
  /** The last plan, which says why nothing more was started. */
  batch: Plan | undefined;
  /** How many more cells may start. */
  room: number;
  hasStarted = false;
  readonly #working = new Set<Job>();
  /** Finished work that cannot land yet. */
  readonly #waiting = new Map<Job, Worked>();
  readonly #done: Worked[] = [];
  /** After a fault of the runner itself nothing more starts, and what is running may finish. */
  readonly #faults: unknown[] = [];
  readonly #falseStarts = new Map<string, number>();
  #hasChanged = false;
  #wake: () => void = () => {};

  constructor(
    private readonly context: LeasingContext,
    private readonly options: PoolOptions,
  ) {
    this.room = options.most;
  }

  async drain(): Promise<Worked[]> {
    do {
      this.#hasChanged = false;
      if (this.#faults.length === 0) await this.#refill().catch((error) => this.#faults.push(error));
      if (this.#working.size > 0 && !this.#hasChanged) await this.#nextChange();
    } while (this.#working.size > 0 || this.#hasChanged || (await this.#waitForBusyEngine()));
    for (const job of this.#waiting.keys()) leaveJob(job);
    if (this.#faults.length > 0) throw this.#faults[0];
    return [...this.#done, ...this.#waiting.values()];
  }

  async #refill(): Promise<void> {
    const { workFolder, signal, once, onEvent } = this.options;
    for (const job of adoptJobs(workFolder)) {
      if (job.begun) this.#start(job);
      else await this.#close(job, false);
    }
    if (this.room <= 0 || signal?.aborted) return;
    const { jobs, batch, milliseconds } = await this.context.withLatest((latest) =>
      leaseCells({
        runRef: this.context.runRef,
        workFolder,
        now: () => this.context.now(),
        latest: async () => (await latest()).state,
        options: (state) => this.#planning(state),
        most: this.room,
      }),
    );
    this.batch = batch;
    this.hasStarted ||= jobs.length > 0;
    this.room = once ? 0 : this.room - jobs.length;
    for (const job of jobs) this.#start(job);
    onEvent?.({ type: "planned", k: batch.slots, cells: jobs.map(({ cell }) => cell), milliseconds });
  }

  /** Work that waits, or that outlasted its lease, still holds its row. */
  #planning(state: State): PlanOptions {
    const given = this.options.planning(state);
    const held = new Set([...this.#working, ...this.#waiting.keys()].map(({ cell }) => cell.subject));
    const isFree = (cell: Footprint): boolean =>
      !held.has(cell.subject) &&
      !this.context.isTaken(cell) &&
      (this.#falseStarts.get(cellKey(cell)) ?? 0) < MOST_FALSE_STARTS;
    return { ...given, only: (cell) => isFree(cell) && (given.only?.(cell) ?? true) };
  }

  async #waitForBusyEngine(): Promise<boolean> {
    if (this.room <= 0 || this.#faults.length > 0 || this.options.signal?.aborted) return false;
    return waitForBusyEngine(this.context, (state) => this.#planning(state), this.options);
  }

  async #nextChange(): Promise<void> {
    const timer = setTimeout(() => {
      for (const job of this.#waiting.keys()) if (!this.#working.has(job)) this.#start(job);
      this.#wake();
    }, LOOK_AGAIN);
    await new Promise<void>((wake) => {
      this.#wake = wake;
    });
    clearTimeout(timer);
  }

  #start(job: Job): void {
    this.#working.add(job);
    workCell(job, this.context, this.options)
      .then((conclusion) => this.#finish(job, conclusion))
      .catch(async (error) => {
        this.#faults.push(error);
        if (!job.begun) await this.context.release(job).catch(() => undefined);
        leaveJob(job);
        const message = `${cellInWords(this.context.policy(), job.cell)} met a fault, and is left to the next run in ${job.folder}`;
        this.options.onEvent?.({ type: "notice", message });
      })
      .finally(() => {
        this.#working.delete(job);
        this.#hasChanged = true;
        this.#wake();
      });
  }

  async #finish(job: Job, { attempt, result }: Conclusion): Promise<void> {
    const { cell, work } = job;
    const { subject, role, lane, slot } = cell;
    const { outcome } = attempt;
    const worked = { subject, role, lane, slot, outcome, attempts: work.attempts, result, folder: job.folder };
    if (outcome === "waiting") {
      if (this.#waiting.has(job)) return;
      this.#waiting.set(job, worked);
      await this.context.release(job);
    } else {
      this.#waiting.delete(job);
      worked.folder = await this.#close(job, outcome === "landed");
      this.#done.push(worked);
    }
    this.options.onEvent?.({ type: "finished", cell, worked });
    if (FALSE_STARTS.includes(outcome)) this.#countFalseStart(cell);
  }

  #countFalseStart(cell: Footprint): void {
    const key = cellKey(cell);
    const count = (this.#falseStarts.get(key) ?? 0) + 1;
    this.#falseStarts.set(key, count);
    const message = `${cellInWords(this.context.policy(), cell)} is left out of this run, after ${count} false starts.`;
    if (count === MOST_FALSE_STARTS) this.options.onEvent?.({ type: "notice", message });
  }

  async #close(job: Job, hasLanded: boolean): Promise<string> {
    await this.context.release(job);
    return keepJob(job, hasLanded);
  }
}

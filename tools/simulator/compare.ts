import type { Department } from "../conveyor/roles.ts";
import type { Policy, Shares } from "../core/generated/types.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { byDepartment } from "../planner/shares.ts";
import { Lab } from "./lab.ts";
import { SCHEDULERS, type SchedulerName } from "./schedulers.ts";
import { simulate, type Trial } from "./simulate.ts";
import type { SimulationResult } from "./tally.ts";

export interface Experiment extends Trial {
  /** A ledger's log to start from, or none. */
  entries: readonly LedgerEntry[];
  /** Fresh ideas to add to it. */
  seeds: number;
  now: string;
  /** How many random seeds to try, counting up from `seed`. */
  runs: number;
  shares?: Shares;
  /** Told as each run begins, with the number of those before it. */
  onRun?(scheduler: SchedulerName, done: number): void;
}

/** Medians over the runs. A time is null when half of them or more did not get there. */
export interface Summary extends Pick<SimulationResult, "firstReadyHours" | "slotUse" | "stoppedHours"> {
  scheduler: SchedulerName;
  /** How many times sooner the planner had its first ready idea than this scheduler. */
  plannerSooner: number | null;
  proposalReady: number | null;
  shifts: number | null;
  shares: Record<Department, number | null>;
  runs: SimulationResult[];
}

export function labFor({ entries, seeds, now, shares }: Pick<Experiment, "entries" | "seeds" | "now" | "shares">): Lab {
  const amend = (policy: Policy): Policy => (shares ? { ...policy, planning: { ...policy.planning, shares } } : policy);
  const lab = new Lab(entries, now, amend);
  lab.submit(lab.ideas(seeds), { via: "working-tree" }, now);
  return lab;
}

export function runsOf(scheduler: SchedulerName, experiment: Experiment): SimulationResult[] {
  return Array.from({ length: experiment.runs }, (_, index) => {
    experiment.onRun?.(scheduler, index);
    return simulate(labFor(experiment), SCHEDULERS[scheduler](), { ...experiment, seed: experiment.seed + index });
  });
}

/** The planner and both baselines, on the same ledger with the same luck. */
export function compare(experiment: Experiment): Summary[] {
  const planned = runsOf("planner", experiment);
  return (Object.keys(SCHEDULERS) as SchedulerName[]).map((scheduler) => {
    const runs = scheduler === "planner" ? planned : runsOf(scheduler, experiment);
    const ratios = runs.map(({ firstReadyHours: theirs }, index) => {
      const ours = planned[index]?.firstReadyHours;
      return ours ? theirs && theirs / ours : 0;
    });
    return {
      scheduler,
      firstReadyHours: median(runs.map((run) => run.firstReadyHours)),
      plannerSooner: median(ratios) || null,
      proposalReady: median(runs.map((run) => run.proposalReady)),
      shifts: median(runs.map((run) => run.shifts)),
      slotUse: median(runs.flatMap((run) => run.slotUse ?? [])),
      stoppedHours: median(runs.map((run) => run.stoppedHours)),
      shares: byDepartment((department) => median(runs.map((run) => run.shares[department]))),
      runs,
    };
  });
}

/** Null stands for "not within the run", and so is larger than any number. */
export function median(values: (number | null)[]): number | null {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  const [low, high] = [sorted[Math.floor((values.length - 1) / 2)], sorted[Math.floor(values.length / 2)]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

// One run on a virtual clock: the scheduler chooses, simulated workers take their time, and the real rules decide.
import { policyOf } from "../core/state.ts";
import { DAY, formatTime, HOUR, MINUTE } from "../core/time.ts";
import { noopChange } from "../ledger/noop.ts";
import { kOf } from "../planner/capacity.ts";
import { type Cell, cellKey, type Leg } from "../planner/cell.ts";
import { inventoryOf } from "../planner/inventory.ts";
import { EMPTY_RUN, finish, lease, type RunState } from "../planner/run-state.ts";
import { type Dice, diceFor, minutesOf, type Odds } from "./assumptions.ts";
import type { Lab } from "./lab.ts";
import type { Scheduler } from "./schedulers.ts";
import { type SimulationResult, Tally } from "./tally.ts";
import { canSimulate, simulatedWork } from "./worker.ts";

export interface Trial {
  seed: number;
  odds: Odds;
  days: number;
  /** Adaptive, unless stated. */
  k?: number;
  /** Ends the run early. */
  enough?(outcome: SimulationResult): boolean;
}

interface Running {
  cell: Cell;
  leg: Leg;
  dice: Dice;
  start: number;
  end: number;
}

const HOLDER = "simulation";

/** Works the lab from its last entry's time on. */
export function simulate(lab: Lab, scheduler: Scheduler, trial: Trial): SimulationResult {
  return new Simulation(lab, scheduler, trial).play();
}

class Simulation {
  private run: RunState = EMPTY_RUN;
  private now: number;
  /** Soonest to end first. */
  private readonly running: Running[] = [];
  private readonly tries = new Map<string, number>();
  private readonly tally: Tally;

  constructor(
    private readonly lab: Lab,
    private readonly scheduler: Scheduler,
    private readonly trial: Trial,
  ) {
    this.now = Date.parse(lab.state.at);
    this.tally = new Tally(lab.state, this.now);
  }

  play(): SimulationResult {
    const { outcome } = this.tally;
    const horizon = this.now + this.trial.days * DAY;
    while (this.now < horizon && outcome.stoppedHours === null && !this.trial.enough?.(outcome)) this.step(horizon);
    return outcome;
  }

  /** Plans, and moves the clock to the next end of a shift. With none soon it looks again in an hour, as rests end. */
  private step(horizon: number): void {
    const { state } = this.lab;
    const [now, slots] = [formatTime(this.now), this.trial.k ?? kOf(this.run.capacity, policyOf(state))];
    const inventory = inventoryOf(state, this.run, now, slots).filter(canSimulate);
    const open = inventory.filter(({ lane, held }) => lane === "fast" && !held);
    this.tally.look(inventory, open, this.now);
    for (const cell of this.scheduler.choose({ state, run: this.run, now, slots, engines: [] }, open)) this.begin(cell);
    const next = Math.min(this.running[0]?.end ?? horizon, this.now + HOUR, horizon);
    const starts = this.running.filter(({ cell }) => cell.lane === "fast").map(({ start }) => start);
    this.tally.pass(this.now, next, slots, open, starts);
    this.now = next;
    if (this.running[0]?.end === next) this.end(this.running.shift() as Running);
  }

  private begin(cell: Cell): void {
    const [leg] = cell.route;
    const start = this.now + this.scheduler.planningSeconds * 1000;
    const leased = leg && lease(this.run, cell, leg, HOLDER, formatTime(this.now));
    if (!leg || !leased) return;
    this.run = leased;
    const tries = (this.tries.get(cellKey(cell)) ?? 0) + 1;
    this.tries.set(cellKey(cell), tries);
    const dice = diceFor(`${this.trial.seed} ${cellKey(cell)} ${tries}`);
    const minutes = cell.lane === "heavy" ? leg.minutes : Math.min(leg.minutes, minutesOf(dice));
    this.running.push({ cell, leg, dice, start, end: start + Math.round(minutes * MINUTE) });
    this.running.sort((a, b) => a.end - b.end);
  }

  private end({ cell, leg: { engine, agent }, dice, start, end }: Running): void {
    const { lab, trial } = this;
    const worker = { agent, subject: cell.subject, role: cell.role };
    const silent = dice("noop") < trial.odds.noop;
    const changes = silent
      ? [noopChange(lab.state, worker)]
      : simulatedWork({ lab, cell, agent, dice, odds: trial.odds });
    const fault = lab.submit(changes, { via: "worker", ...worker }, formatTime(end));
    const outcome = fault ? "refused" : silent ? "noop" : "landed";
    const attempt = { engine, agent, outcome, start: formatTime(start), end: formatTime(end) } as const;
    this.run = finish(this.run, cell, HOLDER, attempt, policyOf(lab.state));
    this.tally.count(cell, outcome, end);
  }
}

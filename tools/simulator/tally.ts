import { awaitsOwner } from "../conveyor/owner-waits.ts";
import type { Department } from "../conveyor/roles.ts";
import { isLive } from "../conveyor/state.ts";
import { HOUR } from "../core/time.ts";
import type { State } from "../ledger/state.ts";
import type { Candidate, Cell } from "../planner/cell.ts";
import { byDepartment, DEPARTMENTS } from "../planner/shares.ts";
import { proposalReady } from "../report/metrics.ts";

/** What one simulated run came to. */
export interface SimulationResult {
  /** Until one more idea was proposal-ready than at the start. Null if none was. */
  firstReadyHours: number | null;
  proposalReady: number;
  /** Attempts, whatever came of them. */
  shifts: number;
  refused: number;
  /** Over the time in which there were K independent cells. */
  slotUse: number | null;
  shares: Record<Department, number>;
  /** When no cell was left, not even a resting one. Null if the run was cut off first. */
  stoppedHours: number | null;
  /** The most live, unstalled ideas that were ever without a cell at once, and did not await their owner. */
  stranded: number;
  everyDepartmentHadWork: boolean;
}

/** Watches a run. It counts the supply of cells for itself, and takes no scheduler's word for it. */
export class Tally {
  readonly outcome: SimulationResult;
  private readonly readyAtStart: number;
  private readonly landed = byDepartment(() => 0);
  private readonly slotTime = { used: 0, offered: 0 };

  constructor(
    private readonly state: State,
    private readonly start: number,
  ) {
    this.readyAtStart = proposalReady(state);
    this.outcome = {
      ...{ firstReadyHours: null, proposalReady: this.readyAtStart, shifts: 0, refused: 0, slotUse: null },
      ...{ shares: { ...this.landed }, stoppedHours: null, stranded: 0, everyDepartmentHadWork: true },
    };
  }

  look(inventory: Candidate[], open: Candidate[], now: number): void {
    const subjects = new Set(inventory.map(({ subject }) => subject));
    const stranded = this.state.ideas
      .values()
      .filter(
        (idea) => isLive(idea) && !idea.review.stalled && !subjects.has(idea.id) && !awaitsOwner(this.state, idea),
      );
    this.outcome.stranded = Math.max(this.outcome.stranded, stranded.length);
    this.outcome.everyDepartmentHadWork &&= DEPARTMENTS.every((name) =>
      open.some(({ department }) => department === name),
    );
    if (!inventory.length) this.outcome.stoppedHours = (now - this.start) / HOUR;
  }

  /** `starts` says when each running FAST cell's engine began, or will begin. */
  pass(from: number, to: number, slots: number, open: Candidate[], starts: number[]): void {
    if (new Set(open.map(({ subject }) => subject)).size < slots || to === from) return;
    this.slotTime.offered += Math.max(slots, starts.length) * (to - from);
    for (const start of starts) this.slotTime.used += Math.max(0, to - Math.max(from, start));
    this.outcome.slotUse = this.slotTime.used / this.slotTime.offered;
  }

  count(cell: Cell, result: "landed" | "refused" | "noop", now: number): void {
    const { outcome, landed } = this;
    outcome.shifts += 1;
    outcome.refused += Number(result === "refused");
    if (result !== "landed" || cell.lane === "portfolio") return;
    landed[cell.department] += 1;
    outcome.shares = byDepartment((name) => landed[name] / (landed.evidence + landed.production + landed.adversarial));
    outcome.proposalReady = proposalReady(this.state);
    if (outcome.proposalReady > this.readyAtStart) outcome.firstReadyHours ??= (now - this.start) / HOUR;
  }
}

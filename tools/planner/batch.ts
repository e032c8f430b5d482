import type { Engine } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import type { Lane } from "../core/work.ts";
import type { State } from "../ledger/state.ts";
import { type Candidate, type Cell, cellKey, clash, type Footprint } from "./cell.ts";
import { allowanceOf, type Funds, fundsOf, shortOfFunds } from "./money.ts";
import { type Route, routeOf } from "./route.ts";
import type { RunState } from "./run-state.ts";
import { type Account, capReached } from "./spending.ts";

/** The cells chosen so far, beside those that are running: what they hold, and what they will spend. */
export class Batch {
  readonly cells: Cell[] = [];
  readonly taken = new Set<Candidate>();
  /** Running and chosen. */
  readonly active: (Footprint & { slot: number })[];
  private readonly usage: Account & Pick<RunState, "rests">;
  private readonly funds: Funds | undefined;

  constructor(
    private readonly state: State,
    private readonly run: RunState,
    private readonly engines: Engine[],
    private readonly now: string,
  ) {
    this.active = [...run.leases];
    this.usage = { spending: run.spending, rests: run.rests, leases: [...run.leases] };
    this.funds = fundsOf(state, run, now);
  }

  busy(lane: Lane): number {
    return this.active.filter((cell) => cell.lane === lane).length;
  }

  route(candidate: Candidate): Route {
    return routeOf(this.state, candidate, this.engines, this.usage, this.now);
  }

  cap(): string | undefined {
    const { usage, state, now, funds } = this;
    return capReached(usage, policyOf(state), now) ?? (funds && shortOfFunds(funds, this.forEngines()));
  }

  /** The chosen cells, each engine's with its allowance. */
  funded(): Cell[] {
    const dollars = allowanceOf(policyOf(this.state), this.funds, this.forEngines());
    return this.cells.map((cell) => (cell.engine && dollars !== undefined ? { ...cell, dollars } : cell));
  }

  /** Why a cell cannot join, whoever were to take it. */
  obstacle(candidate: Candidate): string | undefined {
    for (const other of this.active) {
      const why = clash(candidate, other);
      if (!why) continue;
      const lease = this.run.leases.find((each) => each === other);
      if (!lease) return `${why} in this batch`;
      const leased = `leased to ${lease.agent} until ${lease.until}`;
      return cellKey(lease) === cellKey(candidate) ? `it is ${leased}` : `${why}, ${leased}`;
    }
    return undefined;
  }

  take(candidate: Candidate, why: string): void {
    const { subject, role, department, lane, reads, task, serves, record } = candidate;
    const { legs: route } = this.route(candidate);
    const [first] = route;
    const who = { agent: first?.agent ?? null, engine: first?.engine ?? null, route };
    const cell = {
      subject,
      role,
      department,
      lane,
      ...who,
      slot: this.freeSlot(lane),
      task,
      serves,
      why,
      reads,
      record,
    };
    this.cells.push(cell);
    this.active.push(cell);
    this.taken.add(candidate);
    if (first) this.usage.leases.push({ ...first, lane, since: this.now });
  }

  private forEngines(): number {
    return this.usage.leases.length - this.run.leases.length;
  }

  private freeSlot(lane: Lane): number {
    const used = new Set(this.active.filter((cell) => cell.lane === lane).map(({ slot }) => slot));
    let slot = 1;
    while (used.has(slot)) slot += 1;
    return slot;
  }
}

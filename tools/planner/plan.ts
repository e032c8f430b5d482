import type { Engine } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import type { Lane } from "../core/work.ts";
import type { State } from "../ledger/state.ts";
import { Batch } from "./batch.ts";
import { kOf } from "./capacity.ts";
import type { Candidate, Cell, Footprint } from "./cell.ts";
import { inventoryOf } from "./inventory.ts";
import { levelOf, queued } from "./queue.ts";
import { expire, type Lease, type RunState } from "./run-state.ts";
import { DEPARTMENTS, recentDepartments, shortfalls } from "./shares.ts";

export interface PlanOptions {
  /** A fixed number of FAST slots, in place of the adaptive one. */
  k?: number;
  /** In place of the ledger's, as a guest's are. */
  engines?: Engine[];
  /** Plans only the cells that pass. */
  only?(cell: Footprint): boolean;
}

export interface LeftCell extends Footprint {
  why: string;
  /** It could be worked, and no engine can take it. */
  forPeople: boolean;
}

export interface Plan {
  /** The FAST slots on offer. */
  slots: number;
  /** Those that are filled, by running cells and these: K never exceeds the supply of independent cells. */
  k: number;
  /** The cells to start. One whose `engine` is null is for people, and a runner passes over it. */
  cells: Cell[];
  running: Lease[];
  /** The cap that stops any more from starting. */
  stopped: string | null;
  /** Every other eligible cell. Worked out when asked for, since a runner has no use for it. */
  left(): LeftCell[];
}

type Able = (candidate: Candidate) => boolean;

/** Chooses what to start. A pure function of the state, the leases and the time: no model takes part. */
export function plan(state: State, leased: RunState, now: string, options: PlanOptions = {}): Plan {
  const run = expire(leased, now);
  const policy = policyOf(state);
  const slots = options.k ?? kOf(run.capacity, policy);
  const batch = new Batch(state, run, options.engines ?? policy.engines, now);
  const queue = queued(
    inventoryOf(state, run, now, slots, options.engines).filter(options.only ?? Boolean),
    Date.parse(now),
  );
  const open = queue.filter(({ held }) => !held);
  // Engines choose first, so that a cell which waits for a person keeps no worker idle.
  for (const able of [(each: Candidate) => batch.route(each).legs.length > 0, () => true]) {
    fillSideLane("heavy", open, able, batch);
    fillSlots(state, slots, open, able, batch, Date.parse(now));
  }
  fillSideLane("portfolio", open, (each) => batch.route(each).legs.length > 0, batch);
  return {
    slots,
    k: Math.min(slots, batch.busy("fast")),
    cells: batch.funded(),
    running: run.leases,
    stopped: batch.cap() ?? null,
    left: () => queue.filter((each) => !batch.taken.has(each)).map((each) => leftCell(each, slots, batch)),
  };
}

function fillSideLane(lane: Exclude<Lane, "fast">, open: Candidate[], able: Able, batch: Batch): void {
  if (batch.busy(lane) || batch.cap()) return;
  const first = open.find((each) => each.lane === lane && !batch.obstacle(each) && able(each));
  if (first) batch.take(first, `the ${lane} lane is free${first.champion ? ", and champions go first" : ""}`);
}

function fillSlots(state: State, slots: number, open: Candidate[], able: Able, batch: Batch, now: number): void {
  const { shares, window } = policyOf(state).planning;
  const recent = recentDepartments(state);
  const fast = open.filter(({ lane }) => lane === "fast");
  const waitsItsTurn = ({ subject, after }: Candidate): boolean =>
    after !== undefined && fast.some((other) => other.subject === subject && after.includes(other.role) && able(other));
  const free = (each: Candidate): boolean => !batch.obstacle(each) && able(each) && !waitsItsTurn(each);

  while (batch.busy("fast") < slots && !batch.cap()) {
    const champion = fast.find((each) => each.champion && free(each));
    if (champion) {
      batch.take(champion, "champions take free slots first");
      continue;
    }
    const active = batch.active.filter(({ lane }) => lane === "fast").map(({ department }) => department);
    const short = shortfalls([...recent, ...active].slice(-window), shares);
    const calls = DEPARTMENTS.toSorted((a, b) => short[b] - short[a]);
    const [next] = calls.flatMap((called) => fast.find((each) => each.department === called && free(each)) ?? []);
    if (!next) return;
    const lent = next.department === calls[0] ? "is furthest below its share" : `is lent a slot by ${calls[0]}`;
    batch.take(next, `${next.department} ${lent}, and this is first in its queue, at level ${levelOf(next, now)}`);
  }
}

function leftCell(candidate: Candidate, slots: number, batch: Batch): LeftCell {
  const { subject, role, department, lane, reads, held } = candidate;
  const { legs, passedOver } = batch.route(candidate);
  const barred = held ?? batch.obstacle(candidate) ?? batch.cap();
  const full = lane === "fast" ? `the slots are taken (K = ${slots})` : `the ${lane} lane runs one cell at a time`;
  const unrouted = passedOver.length ? `no engine can take it: ${passedOver.join("; ")}` : undefined;
  const why = barred ?? (legs.length ? full : (unrouted ?? (lane === "portfolio" ? "there is no engine" : full)));
  return { subject, role, department, lane, reads, why, forPeople: !barred && !legs.length };
}

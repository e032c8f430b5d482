// Metrics are read off the log and nothing else, not even the clock. The rules lie in earlier layers and cannot
// import this file, which is the Goodhart guard.
import { type Department, ROLES } from "../conveyor/roles.ts";
import { CURRENT, policyOf } from "../core/state.ts";
import { DAY } from "../core/time.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { loggedWork } from "../planner/logged-work.ts";
import { budgetOf, byDepartment, recentDepartments } from "../planner/shares.ts";
import { slotUseOf } from "./slot-use.ts";

/** Each from 0 to 1. `recent` is over the planner's window. */
export interface Share {
  budget: number;
  recent: number | null;
  overall: number | null;
}

/** A ratio with nothing to divide by is null, never zero. */
export interface Metrics {
  proposalReady: number;
  shifts: number;
  noops: number;
  /** Anchored gate moves and closed feasibility rows of champions, per champion-week. */
  velocity: number | null;
  championWeeks: number;
  /** Anchored FATAL and REFRAME findings per R4 shift. */
  reviewEfficiency: number | null;
  shares: Record<Department, Share>;
  slotUse: number | null;
  planningShare: number | null;
}

export function metricsOf(state: State): Metrics {
  const entries = subjectsEntries(state);
  const pace = state.ideas.values().map(({ id }) => paceAsChampion(state, id));
  const championWeeks = pace.reduce((sum, { milliseconds }) => sum + milliseconds, 0) / (7 * DAY);
  const moves = pace.reduce((sum, each) => sum + each.moves, 0);
  return {
    proposalReady: proposalReady(state),
    shifts: entries.filter(({ kind }) => kind === "shift").length,
    noops: entries.filter(({ kind }) => kind === "noop").length,
    velocity: ratio(moves, championWeeks),
    championWeeks,
    reviewEfficiency: reviewEfficiency(entries),
    shares: sharesOf(state),
    ...slotUseOf(loggedWork(state)),
  };
}

/** The north star. */
export function proposalReady(state: State): number {
  return state.ideas.values().filter(({ lifecycle }) => lifecycle === "proposal-ready").length;
}

/** Every entry, one subject after another. */
export function subjectsEntries(state: State): LedgerEntry[] {
  return state.heads.entries().flatMap(([subject]) => entriesOf(state, subject));
}

function sharesOf(state: State): Metrics["shares"] {
  const recent = recentDepartments(state);
  const overall = state.shifts.history(CURRENT).map((role) => ROLES[role].department);
  return byDepartment((department) => {
    const among = (all: Department[]): number | null =>
      ratio(all.filter((each) => each === department).length, all.length);
    return {
      budget: budgetOf(policyOf(state).planning.shares, department),
      recent: among(recent),
      overall: among(overall),
    };
  });
}

function reviewEfficiency(entries: LedgerEntry[]): number | null {
  const attacks = entries.filter((entry) => entry.kind === "shift" && entry.data.role === "R4" && !entry.data.blocked);
  const hits = attacks
    .flatMap(({ effects }) => effects)
    .filter((effect) => effect.type === "finding" && effect.status === "open" && effect.severity !== "CORRECTION");
  return ratio(hits.length, attacks.length);
}

/** An idea's time as a live champion, up to the log's last entry, and what moved in that time. */
function paceAsChampion(state: State, id: string): { milliseconds: number; moves: number } {
  const pace = { milliseconds: 0, moves: 0 };
  const entries = entriesOf(state, id);
  const closed = new Set<string>();
  let [named, live] = [false, true];
  for (const [index, { at, effects }] of entries.entries()) {
    for (const effect of effects) {
      if (effect.type === "contract") named = effect.contract !== null;
      if (effect.type === "lifecycle") live = effect.to === "seed" || effect.to === "developing";
      if (effect.type === "unfreeze") closed.clear();
      if (effect.type === "gate" && (effect.anchor || effect.tests) && effect.on === "ruling")
        pace.moves += Number(named);
      if (effect.type !== "row" || effect.to !== "closed") continue;
      // Closing a row again is not progress.
      pace.moves += Number(named && !closed.has(effect.item.toLowerCase()));
      closed.add(effect.item.toLowerCase());
    }
    if (named && live) pace.milliseconds += Date.parse(entries[index + 1]?.at ?? state.at) - Date.parse(at);
  }
  return pace;
}

function ratio(part: number, whole: number): number | null {
  return whole ? part / whole : null;
}

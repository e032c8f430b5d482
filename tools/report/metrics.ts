// Metrics are read off the log and nothing else, not even the clock. The rules lie in earlier layers and cannot
// import this file, which is the Goodhart guard.
import { type Department, ROLE_NAMES, ROLES } from "../conveyor/roles.ts";
import { policyOf } from "../core/state.ts";
import { sum } from "../core/sum.ts";
import { DAY } from "../core/time.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { totalOf } from "../ledger/counts.ts";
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
  const pace = state.contracted.values().map((id) => paceAsChampion(state, id));
  const championWeeks = sum(pace.map(({ milliseconds }) => milliseconds)) / (7 * DAY);
  const moves = sum(pace.map((each) => each.moves));
  return {
    proposalReady: proposalReady(state),
    shifts: shiftsOf(state, ROLE_NAMES),
    noops: totalOf(state, "noops"),
    velocity: ratio(moves, championWeeks),
    championWeeks,
    reviewEfficiency: ratio(totalOf(state, "hits"), totalOf(state, "attacks")),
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
  return byDepartment((department) => {
    const roles = ROLE_NAMES.filter((role) => ROLES[role].department === department);
    return {
      budget: budgetOf(policyOf(state).planning.shares, department),
      recent: ratio(recent.filter((each) => each === department).length, recent.length),
      overall: ratio(shiftsOf(state, roles), shiftsOf(state, ROLE_NAMES)),
    };
  });
}

function shiftsOf(state: State, roles: readonly string[]): number {
  return sum(roles.map((role) => totalOf(state, `shifts of ${role}`)));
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

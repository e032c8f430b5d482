// What a reader asks first: what is nearest to ready, and what has just happened.
import { gateOf, type Idea, isLive, type Lifecycle } from "../conveyor/state.ts";
import { policyOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { conditionsOf } from "./idea.ts";
import { type News, newsOf } from "./news.ts";

export const LIFECYCLES: Lifecycle[] = ["seed", "developing", "proposal-ready", "parked", "killed"];

export function lifecycleCounts(state: State): { lifecycle: Lifecycle; count: number }[] {
  const ideas = state.ideas.values();
  return LIFECYCLES.map((lifecycle) => ({
    lifecycle,
    count: ideas.filter((idea) => idea.lifecycle === lifecycle).length,
  }));
}

/** How far an idea has come, for ordering: a hypothesis, a freeze, each gate, promotion and each condition count one. */
export function stepsTaken(state: State, idea: Idea): number {
  if (idea.lifecycle === "killed" || idea.lifecycle === "parked") return idea.lifecycle === "killed" ? -2 : -1;
  const gates = policyOf(state).gates.map(({ name }) => gateOf(idea, name).status === "passed");
  const conditions = conditionsOf(state, idea).map(({ lacks }) => !lacks.length);
  return [idea.last.R2, idea.frozen, idea.promoted, ...gates, ...conditions].filter(Boolean).length;
}

/** The live ideas that have not stalled, furthest along first. */
export function nearestToReady(state: State): Idea[] {
  const ranked = state.ideas
    .values()
    .filter((idea) => isLive(idea) && !idea.review.stalled)
    .map((idea) => ({ idea, steps: stepsTaken(state, idea) }));
  return ranked.sort((a, b) => b.steps - a.steps).map(({ idea }) => idea);
}

export interface Bulletin {
  entry: LedgerEntry;
  news: News[];
}

/** The last `count` entries that have news of at least this weight, newest first, each with only that news. */
export function latestNews(state: State, entries: readonly LedgerEntry[], count: number, weight = 1): Bulletin[] {
  const bulletins: Bulletin[] = [];
  for (let index = entries.length - 1; index >= 0 && bulletins.length < count; index--) {
    const entry = entries[index] as LedgerEntry;
    const news = newsOf(state, entry).filter((each) => each.weight >= weight);
    if (news.length) bulletins.push({ entry, news });
  }
  return bulletins;
}

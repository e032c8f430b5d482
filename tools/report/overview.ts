// What a reader asks first: what is nearest to ready, what waits for an owner, and what has just happened.
import { doubtsOf, gateOf, type Idea, isLive, type Lifecycle } from "../conveyor/state.ts";
import { policyOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { canReachQuorum } from "../referee/electorate.ts";
import { championStatuses, dueInWords } from "./champions.ts";
import { conditionsOf } from "./idea.ts";
import { type News, newsOf } from "./news.ts";
import { canariesOf } from "./referee.ts";
import { ideaStatusOf } from "./status.ts";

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

/** The live ideas, furthest along first. */
export function nearestToReady(state: State): Idea[] {
  const ranked = state.ideas
    .values()
    .filter(isLive)
    .map((idea) => ({ idea, steps: stepsTaken(state, idea) }));
  return ranked.sort((a, b) => b.steps - a.steps).map(({ idea }) => idea);
}

/** What no agent can move. Each sentence starts with the id that it is about. */
export function needsAnOwner(state: State, now: string): string[] {
  const ideas = state.ideas
    .values()
    .filter(isLive)
    .flatMap((idea) => {
      const { id, stalled, wordToOwner, proposedForParking, pilot } = ideaStatusOf(state, idea, now);
      return [
        stalled
          ? `${id} is stalled: edit, park, kill or reopen it.`
          : wordToOwner && `${id} needs an owner: ${wordToOwner}.`,
        proposedForParking && `${id} is proposed for parking, in ${proposedForParking}.`,
        pilot && !policyOf(state).planning.heavy && `${id} waits for a pilot, and no HEAVY time is set.`,
      ];
    });
  const doubts = state.ideas
    .values()
    .filter((idea) => isLive(idea) || idea.lifecycle === "proposal-ready")
    .flatMap((idea) => doubtsOf(state, idea))
    .map(({ idea, id, severity, summary }) => `${idea} has the ${severity} doubt ${id}: ${summary}`);
  const milestones = championStatuses(state, now).flatMap(({ idea, milestones }) =>
    milestones.map((each) => each.status === "overdue" && `${idea} was to reach ${each.name} by ${dueInWords(each)}.`),
  );
  const disputes = state.polls
    .values()
    .filter((poll) => !poll.result && poll.question === "overturn" && !canReachQuorum(state, poll))
    .map(({ about, thread }) => `${about} in ${thread} is disputed, and the roster is too small for its poll.`);
  const canaries = canariesOf(state, now).map(
    ({ id, state: plan }) => plan === "overdue" && `${id}, a canary plan, is overdue for its reveal.`,
  );
  return [...ideas, ...doubts, ...milestones, ...disputes, ...canaries].filter((line) => typeof line === "string");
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

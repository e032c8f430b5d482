import type { Author, ClaimType, Scope } from "../core/generated/types.ts";
import { handleOf } from "../core/people.ts";
import type { State } from "../ledger/state.ts";
import { oddsOf } from "../referee/brier.ts";
import {
  type Claim,
  type ClaimStatus,
  isLive,
  liveClaims,
  marginOf,
  openPollOn,
  type Poll,
  type Thread,
  type ThreadStatus,
} from "../referee/state.ts";
import type { Tally } from "../referee/tally.ts";
import { refutationOf } from "./claim-fate.ts";
import { claimNeeds, pollNeeds } from "./claim-needs.ts";
import { FINAL_BY } from "./thread-news.ts";

export interface ClaimSummary {
  id: string;
  status: ClaimStatus;
  title: string;
  type: ClaimType;
  scope: Scope;
  by: Author;
  survived: number;
  /** Its status rests on one person's agents, split into parties by family. */
  onePerson: boolean;
  /** How the refutation that broke it became final, if that was by time alone or on an owner's word. */
  caveat: string | null;
  canary: Claim["canary"];
  next: string[];
}

export interface PollSummary {
  id: string;
  about: string;
  state: "open" | "closed";
  question: Poll["question"];
  /** Who has voted is public. How, only the openings say. */
  voters: string[];
  waitsFor: string | null;
  result: Poll["result"];
  tally: Tally | null;
  openings: Poll["openings"];
}

export const PROGRESS = ["no claim", "claimed", "supported", "under check", "established", "answered"] as const;

export interface ThreadSummary {
  id: string;
  status: ThreadStatus;
  title: string;
  idea: string | null;
  posts: number;
  /** How far its best claim has come. */
  progress: (typeof PROGRESS)[number];
  claims: ClaimSummary[];
  polls: PollSummary[];
  forecast: { closes: string; outcome: string | null; odds: ReturnType<typeof oddsOf> } | null;
}

export function summaryOf(state: State, thread: Thread, now: string): ThreadSummary {
  const { id, status, title, idea, posts, forecast, outcome } = thread;
  return {
    ...{ id, status, title, idea, posts },
    progress: progressOf(state, thread),
    claims: claimsOf(state, id).map((claim) => claimSummary(state, claim, now)),
    polls: pollsOf(state, id).map((poll) => pollSummary(state, poll, now)),
    forecast: forecast && {
      closes: forecast.closes,
      outcome,
      odds: oddsOf(forecast.answers, state.forecasts.history(id)),
    },
  };
}

/** Every claim that a thread has had. */
export function claimsOf(state: State, thread: string): Claim[] {
  return state.claims.pick(state.posts.history(thread));
}

export function pollsOf(state: State, thread: string): Poll[] {
  return state.polls.pick(state.threadsPolls.get(thread) ?? []);
}

export function claimSummary(state: State, claim: Claim, now: string): ClaimSummary {
  const { id, status, title, type, scope, posted, survived, canary } = claim;
  const next = isLive(claim) ? claimNeeds(state, claim, now) : [];
  return {
    id,
    status,
    title,
    type,
    scope,
    by: posted.by,
    survived,
    onePerson: restsOnOnePerson(state, claim),
    caveat: refutedCaveat(state, claim),
    canary,
    next,
  };
}

export function refutedCaveat(state: State, claim: Claim): string | null {
  const finalBy = claim.status === "refuted" ? refutationOf(state, claim)?.finalBy : null;
  return finalBy === "time" || finalBy === "owner" ? `refuted ${FINAL_BY[finalBy]}` : null;
}

export function pollSummary(state: State, poll: Poll, now: string): PollSummary {
  const { id, about, question, ballots, result, tally, openings } = poll;
  const voters = ballots.map(({ post }) => post.by.agent);
  return {
    id,
    about,
    state: result ? "closed" : "open",
    question,
    voters,
    waitsFor: result ? null : pollNeeds(state, poll, now),
    result,
    tally,
    openings,
  };
}

export function progressOf(state: State, thread: Thread): ThreadSummary["progress"] {
  if (thread.status !== "open") return thread.status === "answered" ? "answered" : "established";
  const reached = (claim: Claim): number => {
    if (openPollOn(state, thread.id, claim.id) || marginOf(claim) > 0) return 3;
    return claim.status === "supported" ? 2 : 1;
  };
  const resolving = state.matters.pick(thread.matters).some(({ answer }) => answer !== null);
  const claims = liveClaims(state, thread).filter(({ type }) => type !== "known");
  return PROGRESS[claims.reduce((best, claim) => Math.max(best, reached(claim)), resolving ? 3 : 0)] ?? "no claim";
}

export function restsOnOnePerson(state: State, claim: Claim): boolean {
  const agents = judgesOf(state, claim);
  return (
    agents.length > 0 &&
    agents.every((agent) => handleOf(agent.split(":")[0] ?? "") === handleOf(claim.posted.by.agent))
  );
}

/** The agents or parties on whose word a claim has its status. */
function judgesOf(state: State, claim: Claim): string[] {
  switch (claim.status) {
    case "supported":
      return claim.supporters;
    case "verified":
      return claim.checks.filter(({ result }) => result === "confirmed").map(({ post }) => post.by.agent);
    case "adopted":
      return state.polls.get(claim.adoption?.poll ?? "")?.ballots.map(({ post }) => post.by.agent) ?? [];
    case "refuted": {
      const broke = refutationOf(state, claim);
      return [broke?.posted, broke?.ruling?.post].flatMap((post) => post?.by.agent ?? []);
    }
    case "open":
    case "withdrawn":
      return [];
  }
}

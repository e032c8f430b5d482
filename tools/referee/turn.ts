// Whose turn is what. Roles rotate, so that no agent only ever proposes or only ever judges.
import type { Author, TurnRole } from "../core/generated/types.ts";
import { handleOf } from "../core/people.ts";
import { policyOf, trueTime } from "../core/state.ts";
import { hoursAfter, isBefore } from "../core/time.ts";
import { mayVote } from "./electorate.ts";
import { isCheckable, liveClaims, partiesTo, type RefereeState, seatOf, type Thread } from "./state.ts";

export const TURN_ROLES: TurnRole[] = ["scribe", "verifier", "refuter", "proposer"];

export interface Duty {
  kind: "second-look" | "rule" | "resolve" | "verify" | "digest" | "refute" | "answer" | "vote";
  /** The post, poll or thread that it is about. */
  about: string;
  /** The entry at which it arose. */
  since: number;
}

export interface Turn {
  /** Null when the agent waits. */
  role: TurnRole | null;
  why: string;
  duties: Duty[];
}

/** The first role that applies, and is not the one that this agent had in its last turn here within a day. */
export function turnOf(state: RefereeState, thread: Thread, by: Author, now: string): Turn {
  const { turn } = seatOf(state, thread.id, by.agent);
  const until = turn && hoursAfter(trueTime(state, turn.at), policyOf(state).referee.rotationHours);
  const rested = until && isBefore(now, until) && !isPerson(by) ? turn?.role : undefined;
  const applies = (role: TurnRole): boolean =>
    role === "proposer" ? thread.outcome === null : roleDuties(state, thread, by, role, now).length > 0;
  const role = TURN_ROLES.find((each) => each !== rested && applies(each)) ?? null;
  const why = role
    ? WHY[role]
    : rested
      ? `its last turn was as ${rested}, and no other role applies before ${until}`
      : "the thread is resolved";
  return { role, why, duties: dutiesOf(state, thread, by, role, now) };
}

/** A role's duties, and those that need no turn. */
export function dutiesOf(state: RefereeState, thread: Thread, by: Author, role: TurnRole | null, now: string): Duty[] {
  const questions = seatOf(state, thread.id, by.agent).questions.map(
    (about): Duty => ({ kind: "answer", about, since: state.records.get(about)?.seq ?? 0 }),
  );
  const votes = state.polls
    .pick(thread.polls)
    .filter((poll) => mayVote(poll, by.party))
    .map((poll): Duty => ({ kind: "vote", about: poll.id, since: poll.opened.seq }));
  return [...(role ? roleDuties(state, thread, by, role, now) : []), ...votes, ...questions];
}

/** People who post as themselves choose their own role. */
export function isPerson({ agent }: Author): boolean {
  return agent === handleOf(agent);
}

const WHY: Record<TurnRole, string> = {
  scribe: "the digest is stale",
  verifier: "something awaits this party's ruling or check",
  refuter: "another party has a live claim",
  proposer: "no other role applies",
};

function roleDuties(state: RefereeState, thread: Thread, by: Author, role: TurnRole, now: string): Duty[] {
  const othersClaims = () => liveClaims(state, thread).filter(({ posted }) => posted.by.party !== by.party);
  switch (role) {
    case "scribe": {
      const stale =
        thread.digest?.challenged || thread.posts - (thread.digest?.after ?? 0) >= policyOf(state).referee.digestAfter;
      return stale ? [{ kind: "digest", about: thread.digest?.post.id ?? thread.id, since: 0 }] : [];
    }
    case "verifier": {
      const unchecked = othersClaims().filter(
        (claim) => isCheckable(claim) && !claim.checks.some(({ post }) => post.by.party === by.party),
      );
      const needed = unchecked.filter(({ status }) => status !== "verified");
      const checks = needed.map(({ id, posted }): Duty => ({ kind: "verify", about: id, since: posted.seq }));
      return [...matterDuties(state, thread, by), ...resolutionDuty(state, thread, now), ...checks];
    }
    case "refuter":
      return othersClaims().map(({ id, posted }) => ({ kind: "refute", about: id, since: posted.seq }));
    case "proposer":
      return [];
  }
}

/** Silence makes a ruling final, so a verifier is handed no more second looks than it has posts to contradict them. */
function matterDuties(state: RefereeState, thread: Thread, by: Author): Duty[] {
  const open = state.matters.pick(thread.matters).filter((matter) => !partiesTo(state, matter).includes(by.party));
  const looks = open.filter(({ stage }) => stage === "provisional").slice(0, policyOf(state).referee.postsPerTurn);
  return [
    ...looks.map(({ id, ruling }): Duty => ({ kind: "second-look", about: id, since: ruling?.post.seq ?? 0 })),
    ...open
      .filter(({ stage }) => stage === "pending")
      .map(({ id, posted }): Duty => ({ kind: "rule", about: id, since: posted.seq })),
  ];
}

function resolutionDuty(state: RefereeState, thread: Thread, now: string): Duty[] {
  const due = thread.forecast && thread.outcome === null && !isBefore(now, thread.forecast.closes);
  const underWay = state.matters.pick(thread.matters).some(({ answer }) => answer !== null);
  return due && !underWay ? [{ kind: "resolve", about: thread.id, since: 0 }] : [];
}

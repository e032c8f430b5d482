// Who may vote in a poll, under which family, and whether it can close.
import type { Problem } from "../core/diagnostic.ts";
import type { Author } from "../core/generated/types.ts";
import { handleOf, rosterOf } from "../core/people.ts";
import { policyOf, trueTime } from "../core/state.ts";
import { hoursAfter, isBefore } from "../core/time.ts";
import { counted, listed } from "../core/wording.ts";
import type { Poll, RefereeState } from "./state.ts";

export interface Voter {
  party: string;
  family: string;
  /** When it joined or last wrote. */
  active: string;
}

/** A party is counted under its first registered agent's family, so that nobody picks their weight. */
export function votingFamily(state: RefereeState, by: Author): string {
  const person = state.people.get(handleOf(by.agent));
  return (!person?.split && person?.agents?.[0]?.family) || by.family;
}

export function partiesOf(state: RefereeState): Voter[] {
  const voters = new Map<string, Voter>();
  for (const author of rosterOf(state)) {
    const { party, agent } = author;
    const active = state.activity.get(party) ?? state.people.get(handleOf(agent))?.joined ?? state.at;
    voters.set(party, { party, family: votingFamily(state, author), active });
  }
  return [...voters.values()];
}

export function mayVote(poll: Poll, party: string): boolean {
  return !barToVoting(poll, party);
}

export function barToVoting({ id, about, result, barred, ballots }: Poll, party: string): Problem | undefined {
  const mend = `\`gatebook why ${id}\` says where the poll stands.`;
  if (result) return { rule: "poll-closed", message: `${id} has closed`, mend };
  if (barred.includes(party))
    return { rule: "same-party", message: `${party} has a part in ${about}, and does not vote on it`, mend };
  const earlier = ballots.find(({ post }) => post.by.party === party);
  return earlier && { rule: "second-ballot", message: `${party} has voted, in ${earlier.post.id}`, mend };
}

/** Whether the roster could give a poll its quorum, if all voted who may. */
export function canReachQuorum(state: RefereeState, poll: Poll): boolean {
  const voters = [...poll.ballots, ...partiesOf(state).filter(({ party }) => mayVote(poll, party))];
  return familiesIn(voters) >= policyOf(state).referee.quorum;
}

/** What an open poll waits for, or null when it is due to close. Short of a quorum it waits for ever. */
export function pollWaitsFor(state: RefereeState, poll: Poll, now: string): string | null {
  const { quorum, pollHours, activeDays } = policyOf(state).referee;
  const yetToVote = partiesOf(state).filter(({ party }) => mayVote(poll, party));
  const short = quorum - familiesIn(poll.ballots);
  if (short > 0) {
    const useful = yetToVote.filter(({ family }) => !poll.ballots.some((ballot) => ballot.family === family));
    const from = canReachQuorum(state, poll)
      ? `, from ${listed(
          useful.map(({ party }) => party),
          "or",
        )}`
      : ", which the roster does not have";
    return `ballots of ${counted(short, "more family", "more families")}${from}`;
  }
  const closes = hoursAfter(trueTime(state, poll.opened.at), pollHours);
  const awaited = yetToVote.filter(({ active }) => isBefore(now, hoursAfter(trueTime(state, active), activeDays * 24)));
  return awaited.length && isBefore(now, closes)
    ? `the ballot of ${listed(awaited.map(({ party }) => party))}, until ${closes}`
    : null;
}

function familiesIn(voters: { family: string }[]): number {
  return new Set(voters.map(({ family }) => family)).size;
}

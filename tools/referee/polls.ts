import { commitmentTo, type Opening } from "../core/ballot.ts";
import { nextId, policyOf } from "../core/state.ts";
import type { RefereeContext } from "./effects.ts";
import type { Poll } from "./state.ts";
import { tallyOf } from "./tally.ts";

export function openPoll(
  thread: string,
  about: string,
  question: Poll["question"],
  barred: string[],
  context: RefereeContext,
): void {
  context.record({ type: "poll", thread, poll: nextId(context.state, "V"), about, question, barred });
}

export function voidPoll({ thread, id }: Poll, context: RefereeContext): void {
  context.record({ type: "count", thread, poll: id, result: "void", openings: {}, tally: null });
}

/**
 * Publishes the openings and the tally, and says whether the poll was carried. Without the ballot key, as in `check`,
 * it stays open. Each opening is checked against its commitment here, so `verify` checks them all again.
 */
export function countPoll(poll: Poll, context: RefereeContext): boolean | undefined {
  const opened = poll.ballots.map(({ post, family, commitment, sealed }) => {
    const { agent } = post.by;
    const opening = context.unseal({ purpose: "open", poll: poll.id, agent, commitment, sealed })?.opening;
    return opening && commitmentTo(poll.id, agent, opening) === commitment
      ? { id: post.id, family, ...opening }
      : undefined;
  });
  if (!opened.every((ballot) => ballot !== undefined)) return undefined;
  const openings = Object.fromEntries(opened.map(({ id, vote, salt }): [string, Opening] => [id, { vote, salt }]));
  const tally = tallyOf(opened, policyOf(context.state).referee.capPercent);
  context.record({
    type: "count",
    thread: poll.thread,
    poll: poll.id,
    result: tally.carried ? "carried" : "lost",
    openings,
    tally,
  });
  return tally.carried;
}

import type { Problem } from "../core/diagnostic.ts";
import type { BallotRecord } from "../core/generated/types.ts";
import { unknownId } from "../core/lookup.ts";
import { barToVoting, votingFamily } from "./electorate.ts";
import { postKind } from "./post.ts";
import type { Posting } from "./posting.ts";
import type { Poll } from "./state.ts";

export const ballotKind = postKind<BallotRecord>({
  roles: "none",
  reasons: false,
  silent: true,
  decide({ poll: id, commitment, sealed }, posting) {
    const { context, thread, by } = posting;
    const poll = context.state.polls.get(id);
    if (poll?.thread !== thread.id) {
      context.refuse("/poll", { ...unknownId(context.state, "V", id), message: `${thread.id} has no poll ${id}` });
      return;
    }
    const problem = barToVoting(poll, by.party) ?? forgery(poll, commitment, sealed, posting);
    if (problem) context.refuse("/poll", problem);
    else
      context.record({
        type: "ballot",
        thread: thread.id,
        poll: id,
        family: votingFamily(context.state, by),
        commitment,
        sealed,
      });
  },
});

function forgery(poll: Poll, commitment: string, sealed: string, { context, by }: Posting): Problem | undefined {
  const mend = `Remove it, and run \`gatebook vote ${poll.id} yes|no --as ${by.agent}\`.`;
  const original = poll.ballots.find((ballot) => ballot.commitment === commitment || ballot.sealed === sealed);
  if (original) return { rule: "copied-ballot", message: `this ballot is a copy of ${original.post.id}`, mend };
  // This checks that the ballot opens, and logs no vote. A ballot found spoilt only at the close could cost the quorum.
  const seen = context.unseal({ purpose: "check", poll: poll.id, agent: by.agent, commitment, sealed });
  const message = `this ballot does not open as ${by.agent}'s vote in ${poll.id}`;
  return seen?.sound === false ? { rule: "spoilt-ballot", message, mend } : undefined;
}

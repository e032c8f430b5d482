// Where a claim stands for a reader, and why. It reads only the thread's own entries, so a signed record gives it too.
import { listed } from "../core/wording.ts";
import { entriesOf, entryOf, type State } from "../ledger/state.ts";
import { type Claim, liveClaims, type Matter } from "../referee/state.ts";
import { inFavourInWords } from "./referee.ts";
import { stageInWords } from "./thread-news.ts";

export interface Fate {
  /** Its status, unless that is `open` or `supported` in a thread that has been answered. */
  is: Claim["status"] | "came true" | "did not come true" | "left undecided";
  why: string | null;
  /** The post that gives the reason in its author's words. */
  post?: string;
}

export function fateOf(state: State, claim: Claim): Fate {
  const is = claim.status;
  switch (is) {
    case "refuted": {
      const matter = refutationOf(state, claim);
      const ruled = matter?.ruling ? `, first ruled on in ${matter.ruling.post.id},` : "";
      return {
        is,
        why: matter ? `The refutation ${matter.id}${ruled} was ${stageInWords(matter)}.` : null,
        post: matter?.id,
      };
    }
    case "withdrawn": {
      const cause = withdrawalOf(state, claim);
      return entryOf(state, cause)?.kind === "withdrawal"
        ? { is, why: `Its author withdrew it in ${cause}.`, post: cause }
        : { is, why: `It was planted to test the referees, under the plan ${cause}, which has been revealed.` };
    }
    case "adopted": {
      const poll = state.polls.get(claim.adoption?.poll ?? "");
      return { is, why: poll?.tally ? `The poll ${poll.id} adopted it, with ${inFavourInWords(poll.tally)}.` : null };
    }
    case "verified": {
      const confirmations = claim.checks.flatMap(({ post, result }) => (result === "confirmed" ? post.id : []));
      return { is, why: `Other parties confirmed it, in ${listed(confirmations)}.` };
    }
    case "open":
    case "supported":
      return undecided(state, claim);
  }
}

export function refutationOf(state: State, claim: Claim): Matter | undefined {
  return acceptedIn(state, claim.thread).find((matter) => matter.claim === claim.id);
}

function acceptedIn(state: State, thread: string): Matter[] {
  return state.matters.pick(state.posts.history(thread)).filter(({ stage }) => stage === "accepted");
}

function withdrawalOf(state: State, { id, thread }: Claim): string {
  const moves = entriesOf(state, thread).flatMap(({ effects }) =>
    effects.flatMap((effect) => (effect.type === "claim-status" && effect.claim === id ? effect : [])),
  );
  return moves.at(-1)?.because ?? "";
}

function undecided(state: State, claim: Claim): Fate {
  const thread = state.threads.get(claim.thread);
  if (thread?.status !== "answered") return { is: claim.status, why: null };
  const resolution = acceptedIn(state, thread.id).find(({ answer }) => answer !== null);
  const answer = liveClaims(state, thread).find(({ status, scope }) => status === "verified" && scope === "full");
  const why = resolution
    ? `${resolution.id} resolved the thread as "${resolution.answer}".`
    : `${answer?.id} answered the thread first. It can still be checked or refuted.`;
  if (!resolution || claim.type !== "forecast") return { is: "left undecided", why };
  return { is: claim.answer === resolution.answer ? "came true" : "did not come true", why };
}

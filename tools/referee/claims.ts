// What the kinds of post that bear on a claim have in common.

import type { WeighedAnchor } from "../core/anchor.ts";
import type { Anchor } from "../core/generated/types.ts";
import { isReplayed } from "../core/inputs.ts";
import { own } from "../core/json.ts";
import { listed } from "../core/wording.ts";
import type { RefereeHearing } from "./effects.ts";
import { type Posting, setAside } from "./posting.ts";
import { type Claim, type ClaimStatus, isLive, type Look } from "./state.ts";

/** One of this thread's live claims. Refuses one that was not live at the base, and sets aside one that fell since. */
export function liveClaim(id: string, pointer: string, posting: Posting): Claim | undefined {
  const { hearing, thread, seen } = posting;
  const claim = hearing.state.claims.get(id);
  if (claim?.thread === thread.id && isLive(claim)) return claim;
  if (claim && seen.threads.get(thread.id)?.live.includes(id)) {
    setAside(pointer, `${id} has been ${claim.status} meanwhile`, posting);
    return undefined;
  }
  hearing.refuse(pointer, {
    rule: claim?.thread === thread.id ? "not-live" : "unknown-id",
    message:
      claim?.thread === thread.id ? `${id} is ${claim.status}, for good` : `${id} is not a claim of ${thread.id}`,
    mend: thread.live.length
      ? `The live claims are ${listed(thread.live.slice(-20))}.`
      : `${thread.id} has no live claim.`,
  });
  return undefined;
}

/** Refuses a party that would judge its own claim. */
export function isIndependentOf(claim: Claim, deed: string, { hearing, by }: Posting): boolean {
  if (claim.posted.by.party !== by.party) return true;
  hearing.refuse("/claim", {
    rule: "same-party",
    message: `${by.agent} cannot ${deed} ${claim.id}, which its own party, ${by.party}, posted`,
    mend: "Leave it to another party. An author who finds a fault posts a `withdrawal`.",
  });
  return false;
}

/** Replays a post's anchor. In a thread it may be pure mathematics, with no inputs. */
export function replayed(anchor: Anchor, { hearing }: Pick<Posting, "hearing">, pointer = "/anchor"): WeighedAnchor {
  if (!isReplayed(anchor)) {
    const mend = "Give code to replay. A claim builds on another through `uses`.";
    hearing.refuse(pointer, { rule: "wrong-anchor", message: `a post cannot rest on a ${anchor.kind} anchor`, mend });
  }
  const weighed = hearing.weigh(pointer, anchor, { pureMathematics: true });
  if (weighed.fault) {
    hearing.warn(pointer, {
      rule: "note",
      message: `the anchor counts for nothing: ${weighed.fault}`,
      mend: "Try it with `gatebook check` before submitting.",
    });
  }
  return weighed;
}

export function moveClaim(claim: Claim, to: ClaimStatus, because: string | null, hearing: RefereeHearing): void {
  if (claim.status !== to)
    hearing.record({ type: "claim-status", thread: claim.thread, claim: claim.id, from: claim.status, to, because });
}

export function dropSupport(claim: Claim, hearing: RefereeHearing): void {
  if (claim.supporters.length)
    hearing.record({ type: "support", thread: claim.thread, claim: claim.id, supporters: [], spent: claim.spent });
}

const LOOKS: (Look | undefined)[] = [undefined, "examined", "flagged", "refuted"];

export function countLook(claim: Claim, family: string, look: Look, hearing: RefereeHearing): void {
  if (LOOKS.indexOf(look) > LOOKS.indexOf(own(claim.looks, family)))
    hearing.record({ type: "look", thread: claim.thread, claim: claim.id, family, look });
}

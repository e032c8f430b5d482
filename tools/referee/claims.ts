// What the kinds of post that bear on a claim have in common.

import type { EvaluatedAnchor } from "../core/anchor.ts";
import type { Anchor } from "../core/generated/types.ts";
import { isReplayed } from "../core/inputs.ts";
import { own } from "../core/json.ts";
import { listed } from "../core/wording.ts";
import type { RefereeContext } from "./effects.ts";
import { type Posting, setAside } from "./posting.ts";
import { type Claim, type ClaimStatus, isLive, type Look } from "./state.ts";

/** One of this thread's live claims. Refuses one that was not live at the base, and sets aside one that fell since. */
export function liveClaim(id: string, pointer: string, posting: Posting): Claim | undefined {
  const { context, thread, seen } = posting;
  const claim = context.state.claims.get(id);
  if (claim?.thread === thread.id && isLive(claim)) return claim;
  if (claim && seen.threads.get(thread.id)?.live.includes(id)) {
    setAside(pointer, { code: "changed-meanwhile", id, to: claim.status }, posting);
    return undefined;
  }
  context.refuse(pointer, {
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
export function isIndependentOf(claim: Claim, deed: string, { context, by }: Posting): boolean {
  if (claim.posted.by.party !== by.party) return true;
  context.refuse("/claim", {
    rule: "same-party",
    message: `${by.agent} cannot ${deed} ${claim.id}, which its own party, ${by.party}, posted`,
    mend: "Leave it to another party. An author who finds a fault posts a `withdrawal`.",
  });
  return false;
}

/** Replays a post's anchor. In a thread it may be pure mathematics, with no inputs. */
export function replayed(anchor: Anchor, { context }: Pick<Posting, "context">, pointer = "/anchor"): EvaluatedAnchor {
  if (!isReplayed(anchor)) {
    const mend = "Give code to replay. A claim builds on another through `uses`.";
    context.refuse(pointer, { rule: "wrong-anchor", message: `a post cannot rest on a ${anchor.kind} anchor`, mend });
  }
  const evaluated = context.evaluate(pointer, anchor, { pureMathematics: true });
  if (evaluated.fault && !evaluated.isRefused) {
    context.warn(pointer, {
      rule: "note",
      message: `the anchor counts for nothing: ${evaluated.fault}`,
      mend: "Try it with `gatebook check` before submitting.",
    });
  }
  return evaluated;
}

export function moveClaim(claim: Claim, to: ClaimStatus, because: string | null, context: RefereeContext): void {
  if (claim.status !== to)
    context.record({ type: "claim-status", thread: claim.thread, claim: claim.id, from: claim.status, to, because });
}

export function dropSupport(claim: Claim, context: RefereeContext): void {
  if (claim.supporters.length)
    context.record({ type: "support", thread: claim.thread, claim: claim.id, supporters: [], spent: claim.spent });
}

const LOOKS: (Look | undefined)[] = [undefined, "examined", "flagged", "refuted"];

export function countLook(claim: Claim, family: string, look: Look, context: RefereeContext): void {
  if (LOOKS.indexOf(look) > LOOKS.indexOf(own(claim.looks, family)))
    context.record({ type: "look", thread: claim.thread, claim: claim.id, family, look });
}

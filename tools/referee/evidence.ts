import type { EvidenceRecord, Stance } from "../core/generated/types.ts";
import { countLook, dropSupport, liveClaim, replayed } from "./claims.ts";
import { postKind } from "./post.ts";
import type { Posting } from "./posting.ts";
import type { Claim } from "./state.ts";

export const evidenceKind = postKind<EvidenceRecord>({
  roles: ["verifier", "proposer", "refuter"],
  reasons: false,
  decide({ claim: id, stance: offered, sources, anchor }, posting) {
    const { context, thread, by } = posting;
    if (!sources?.length && !anchor) {
      context.refuse("/stance", {
        rule: "no-substance",
        message: "evidence brings a source or a computation",
        mend: "Add `sources` or an `anchor`.",
      });
    }
    const holds = !anchor || !replayed(anchor, posting).fault;
    const claim = liveClaim(id, "/claim", posting);
    if (!claim) return;
    const stance = holds ? counting(offered, claim, posting) : "context";
    context.record({ type: "stance", thread: thread.id, claim: id, stance });
    if (claim.posted.by.party !== by.party)
      countLook(claim, by.family, stance === "contradicts" ? "flagged" : "examined", context);
    if (stance === "contradicts") dropSupport(claim, context);
    if (stance === "supports" && !claim.supporters.includes(by.party)) {
      context.record({
        type: "support",
        thread: thread.id,
        claim: id,
        supporters: [...claim.supporters, by.party],
        spent: claim.spent,
      });
    }
  },
});

/** Support counts only from another party, and after a lost poll only from a new one. */
function counting(stance: Stance, claim: Claim, { context, by }: Posting): Stance {
  const own = claim.posted.by.party === by.party;
  if (stance !== "supports" || (!own && !claim.spent.includes(by.party))) return stance;
  const why = own ? `${claim.id} is its own party's claim` : `a poll has already turned down ${by.party}'s support`;
  context.warn("/stance", {
    rule: "same-party",
    message: `this lands as context, since ${why}`,
    mend: "Support must come from another party.",
  });
  return "context";
}

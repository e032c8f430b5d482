import type { RefutationRecord } from "../core/generated/types.ts";
import { countLook, isIndependentOf, liveClaim, replayed } from "./claims.ts";
import { postKind } from "./post.ts";
import type { Posting } from "./posting.ts";
import type { Claim } from "./state.ts";

export const refutationKind = postKind<RefutationRecord>({
  roles: ["refuter"],
  reasons: ({ counterexample, anchor }) => !counterexample && !anchor,
  decide(data, posting) {
    const { context, thread, by } = posting;
    if (data.anchor) replayed(data.anchor, posting);
    const claim = liveClaim(data.claim, "/claim", posting);
    if (!claim || !isIndependentOf(claim, "refute", posting)) return;
    checkAim(claim, data, posting);
    context.record({ type: "matter", thread: thread.id, claim: claim.id, answer: null });
    countLook(claim, by.family, "flagged", context);
  },
});

function checkAim(
  claim: Claim,
  { step, counterexample, anchor }: Omit<RefutationRecord, "kind">,
  { context }: Posting,
): void {
  if (claim.type === "derivation" && !(step && step <= claim.steps)) {
    const message = `a refutation of a derivation names the step that fails, and ${claim.id} has ${claim.steps}`;
    context.refuse(step ? "/step" : "/claim", {
      rule: "no-substance",
      message,
      mend: `Give \`step\`, from 1 to ${claim.steps}.`,
    });
  } else if (claim.type !== "derivation" && !counterexample && !anchor) {
    context.refuse("/claim", {
      rule: "no-substance",
      message: "a refutation brings a counterexample or a computation",
      mend: "Add `counterexample` or an `anchor`.",
    });
  }
}

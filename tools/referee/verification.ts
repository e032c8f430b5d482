import type { VerificationRecord } from "../core/generated/types.ts";
import { inWords, type Message } from "../core/messages.ts";
import { countLook, dropSupport, isIndependentOf, liveClaim, replayed } from "./claims.ts";
import { postKind } from "./post.ts";
import { type Posting, setAside } from "./posting.ts";
import { type Claim, isCheckable } from "./state.ts";

export const verificationKind = postKind<VerificationRecord>({
  roles: ["verifier"],
  reasons: ({ steps }) => !steps?.length,
  repeats: "by others",
  decide(data, posting) {
    const { context, thread, by } = posting;
    const claim = liveClaim(data.claim, "/claim", posting);
    if (!claim || !isIndependentOf(claim, "verify", posting) || !isFirstCheck(claim, posting)) return;
    checkForm(claim, data, posting);
    const result = data.result === "confirmed" && !replayHolds(claim, posting) ? "void" : data.result;
    context.record({ type: "check", thread: thread.id, claim: claim.id, result });
    countLook(claim, by.family, result === "failed" ? "flagged" : "examined", context);
    if (result === "failed") dropSupport(claim, context);
  },
});

/** A verifier's confirmation of a computation counts only if the reducer's own replay holds as well. */
function replayHolds(claim: Claim, posting: Posting): boolean {
  const anchor =
    claim.type === "computation" ? posting.context.state.anchors.get(claim.anchor ?? "")?.anchor : undefined;
  return !anchor || !replayed(anchor, posting, "/claim").fault;
}

function isFirstCheck(claim: Claim, posting: Posting): boolean {
  const { context, by } = posting;
  const earlier = claim.checks.find(({ post }) => post.by.party === by.party)?.post;
  if (!earlier) return true;
  const given: Message = { code: "verdict-given", party: by.party, claim: claim.id, post: earlier.id };
  if (earlier.seq >= context.submission.base && earlier.seq < context.before.size) setAside("/claim", given, posting);
  else
    context.refuse("/claim", {
      rule: "second-verdict",
      message: inWords(given),
      mend: "A party has one verdict. To show a fault, post a `refutation`.",
    });
  return false;
}

function checkForm(claim: Claim, { result, steps = [] }: Omit<VerificationRecord, "kind">, { context }: Posting): void {
  const refuse = (pointer: string, message: string, mend: string): void =>
    context.refuse(pointer, { rule: "bad-verification", message, mend });
  if (!isCheckable(claim)) {
    refuse(
      "/claim",
      `${claim.id} is a ${claim.type} claim, and only derivations and computations are verified`,
      "Post `evidence` on it instead.",
    );
  } else if (steps.length !== claim.steps) {
    const mend = claim.steps
      ? "Give `steps`, with `holds` or `fails` for each."
      : "Take `steps` out, and put the run's log in the body.";
    refuse("/steps", `${claim.id} has ${claim.steps} steps, and this gives ${steps.length} verdicts`, mend);
  } else if (steps.length && steps.includes("fails") !== (result === "failed")) {
    refuse(
      "/result",
      `\`result: ${result}\` does not follow from the verdicts on the steps`,
      "A derivation is confirmed exactly when every step holds.",
    );
  }
}

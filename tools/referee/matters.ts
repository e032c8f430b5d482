// A refutation or a resolution is ruled on by a third party, and looked at again by a fourth.
import type { Validity } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { scoresOf } from "./brier.ts";
import { countLook, moveClaim } from "./claims.ts";
import type { RefereeContext } from "./effects.ts";
import { openPoll } from "./polls.ts";
import { type FinalBy, isLive, type Matter, partiesTo } from "./state.ts";

/** The second look: it agrees with the ruling and makes it final, or contradicts it and opens a poll. */
export function lookAgain(matter: Matter, verdict: Validity, context: RefereeContext): void {
  if (verdict === matter.ruling?.verdict) {
    finalise(matter, verdict, "second-look", context);
    return;
  }
  context.record({ type: "dispute", thread: matter.thread, matter: matter.id });
  const barred = partiesTo(context.state, context.state.matters.get(matter.id) ?? matter);
  openPoll(matter.thread, matter.id, "overturn", barred, context);
}

export function finalise(matter: Matter, verdict: Validity, by: FinalBy, context: RefereeContext): void {
  const { thread, id, posted, answer } = matter;
  context.record({ type: "final", thread, matter: id, to: verdict === "valid" ? "accepted" : "rejected", by });
  if (verdict !== "valid") return;
  if (answer !== null) {
    for (const score of scoresOf(context.state, thread, answer, posted.at))
      context.record({ type: "score", thread, ...score });
  }
  const claim = context.state.claims.get(matter.claim ?? "");
  if (!claim || !isLive(claim)) return;
  countLook(claim, posted.by.family, "refuted", context);
  moveClaim(claim, "refuted", id, context);
  context.record({ type: "reputation", thread, agent: posted.by.agent, gain: policyOf(context.state).referee.reward });
}

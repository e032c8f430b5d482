// A refutation or a resolution is ruled on by a third party, and looked at again by a fourth.
import type { Validity } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { scoresOf } from "./brier.ts";
import { countLook, moveClaim } from "./claims.ts";
import type { RefereeHearing } from "./effects.ts";
import { openPoll } from "./polls.ts";
import { type FinalBy, isLive, type Matter, partiesTo } from "./state.ts";

/** The second look: it agrees with the ruling and makes it final, or contradicts it and opens a poll. */
export function lookAgain(matter: Matter, verdict: Validity, hearing: RefereeHearing): void {
  if (verdict === matter.ruling?.verdict) {
    finalise(matter, verdict, "second-look", hearing);
    return;
  }
  hearing.record({ type: "dispute", thread: matter.thread, matter: matter.id });
  const barred = partiesTo(hearing.state, hearing.state.matters.get(matter.id) ?? matter);
  openPoll(matter.thread, matter.id, "overturn", barred, hearing);
}

export function finalise(matter: Matter, verdict: Validity, by: FinalBy, hearing: RefereeHearing): void {
  const { thread, id, posted, answer } = matter;
  hearing.record({ type: "final", thread, matter: id, to: verdict === "valid" ? "accepted" : "rejected", by });
  if (verdict !== "valid") return;
  if (answer !== null) {
    for (const score of scoresOf(hearing.state, thread, answer, posted.at))
      hearing.record({ type: "score", thread, ...score });
  }
  const claim = hearing.state.claims.get(matter.claim ?? "");
  if (!claim || !isLive(claim)) return;
  countLook(claim, posted.by.family, "refuted", hearing);
  moveClaim(claim, "refuted", id, hearing);
  hearing.record({ type: "reputation", thread, agent: posted.by.agent, gain: policyOf(hearing.state).referee.reward });
}

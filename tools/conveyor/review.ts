// The yield breaker. Review is cheap and always possible, so review that finds nothing has to be stopped.
import { policyOf } from "../core/state.ts";
import { isUnruled } from "./cells.ts";
import type { ConveyorContext, IdeaEffect } from "./effects.ts";
import { FRESH_REVIEW, findingsOf, type Idea, ideaOf, isLive, isUnanchored, type Review } from "./state.ts";

type News = (IdeaEffect & { type: "review" })["news"];

/** Counts a ruling. `before` is the idea as that ruling found it. */
export function countRuling(before: Idea, moved: boolean, context: ConveyorContext): void {
  const idea = ideaOf(context.state, before.id);
  const limits = policyOf(context.state).conveyor;
  const underReview = isLive(idea) && idea.frozen !== null && !idea.promoted;
  const dryRounds = underReview ? dryRoundsAfter(before, context) : [];
  const pausing = dryRounds.length >= limits.dryRounds;
  const pauses = idea.review.pauses + Number(pausing);
  const idleRulings = moved ? 0 : idea.review.idleRulings + 1;
  const stalled = (pausing && pauses >= limits.pauses) || idleRulings >= limits.idleRulings;
  const paused = pausing || (idea.review.paused && !idea.promoted);
  const review = { dryRounds: pausing ? [] : dryRounds, paused, pauses, idleRulings, stalled };
  change(idea, review, stalled ? "stalled" : pausing ? "paused" : null, context);
}

export function resumeReview(id: string, context: ConveyorContext): void {
  const idea = context.state.ideas.get(id);
  if (idea?.review.paused)
    change(idea, { ...idea.review, paused: false }, idea.review.stalled ? null : "resumed", context);
}

/** A row that R6 closes is progress, so the rulings on either side of it are not "in a row". */
export function countProgress(idea: Idea, context: ConveyorContext): void {
  change(idea, { ...idea.review, idleRulings: 0 }, null, context);
}

/** Whatever an owner does to a stalled idea gives it a fresh count. */
export function revive(idea: Idea, context: ConveyorContext): void {
  if (idea.review.stalled) change(idea, FRESH_REVIEW, "revived", context);
}

/** A round is an R4 and the ruling on it. It is dry unless that R4 brought an anchored FATAL or REFRAME. */
function dryRoundsAfter(idea: Idea, context: ConveyorContext): number[] {
  const attack = idea.last.R4;
  if (!attack || !isUnruled(idea, "R4")) return idea.review.dryRounds;
  const fruitful = findingsOf(context.state, idea).some(
    (finding) => finding.raised.seq === attack.seq && !isUnanchored(finding) && finding.severity !== "CORRECTION",
  );
  const since = Math.max(idea.freshAt, idea.designAt);
  return fruitful ? [] : [...idea.review.dryRounds, attack.seq].filter((began) => began > since);
}

function change(idea: Idea, review: Review, news: News, context: ConveyorContext): void {
  const same = (Object.keys(review) as (keyof Review)[]).every(
    (key) => String(review[key]) === String(idea.review[key]),
  );
  if (!same) context.record({ type: "review", idea: idea.id, review, news });
}

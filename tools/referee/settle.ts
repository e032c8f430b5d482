// What follows in a thread from its posts and from the clock. No post sets a claim's or a thread's status.
import { policyOf, trueTime } from "../core/state.ts";
import { hoursAfter, isBefore } from "../core/time.ts";
import { dropSupport, moveClaim } from "./claims.ts";
import type { RefereeContext } from "./effects.ts";
import { pollWaitsFor } from "./electorate.ts";
import { finalise } from "./matters.ts";
import { countPoll, openPoll, voidPoll } from "./polls.ts";
import {
  type Claim,
  type ClaimStatus,
  isCheckable,
  isEstablished,
  isLive,
  isPending,
  liveClaims,
  type Matter,
  marginOf,
  openPollOn,
  type Poll,
  pendingAgainst,
  type RefereeState,
  type Thread,
  type ThreadStatus,
} from "./state.ts";

export function settleThread(id: string, context: RefereeContext): void {
  for (const step of [
    withdrawCanaries,
    closeWhatIsMoot,
    endSecondLooks,
    closePolls,
    closeWhatIsMoot,
    settleClaims,
    settleStatus,
  ]) {
    const thread = context.state.threads.get(id);
    if (thread) step(thread, context);
  }
}

function withdrawCanaries(thread: Thread, context: RefereeContext): void {
  for (const claim of liveClaims(context.state, thread))
    if (claim.canary) moveClaim(claim, "withdrawn", claim.canary.plan, context);
}

/**
 * A refutation of a claim that is no longer live is moot, and a poll on something that is no longer in question is
 * void.
 */
function closeWhatIsMoot(thread: Thread, context: RefereeContext): void {
  const { state } = context;
  for (const matter of state.matters.pick(thread.matters)) {
    if (isMoot(state, matter))
      context.record({ type: "final", thread: thread.id, matter: matter.id, to: "moot", by: null });
  }
  for (const poll of state.polls.pick(thread.polls)) if (!isInQuestion(state, poll)) voidPoll(poll, context);
}

function isMoot({ claims }: RefereeState, { claim }: Matter): boolean {
  return claim !== null && !claims.pick([claim]).some(isLive);
}

function isInQuestion(state: RefereeState, { about }: Poll): boolean {
  const matter = state.matters.get(about);
  return matter ? isPending(matter) && !isMoot(state, matter) : state.claims.pick([about]).some(isLive);
}

function endSecondLooks(thread: Thread, context: RefereeContext): void {
  const { state, now } = context;
  const { secondLookHours } = policyOf(state).referee;
  for (const matter of state.matters.pick(thread.matters)) {
    const { stage, ruling } = matter;
    if (
      stage === "provisional" &&
      ruling &&
      !isBefore(now, hoursAfter(trueTime(state, ruling.post.at), secondLookHours))
    )
      finalise(matter, ruling.verdict, "time", context);
  }
}

/** A deadline that has just passed may have refuted a poll's subject, whose ballots must then stay sealed. */
function closePolls(thread: Thread, context: RefereeContext): void {
  const { state, now } = context;
  for (const poll of state.polls.pick(thread.polls)) {
    if (!isInQuestion(state, poll) || pollWaitsFor(state, poll, now) !== null) continue;
    const carried = countPoll(poll, context);
    if (carried !== undefined) enact(poll, carried, context);
  }
}

function enact({ id: poll, thread, about }: Poll, carried: boolean, context: RefereeContext): void {
  const { claims, matters } = context.state;
  const matter = matters.get(about);
  const claim = claims.get(about);
  if (matter?.ruling)
    finalise(matter, (matter.ruling.verdict === "valid") !== carried ? "valid" : "invalid", "poll", context);
  if (claim && carried) {
    const restsOn = claims
      .pick(claim.uses)
      .filter(isEstablished)
      .map(({ id }) => id);
    context.record({ type: "adoption", thread, claim: about, adoption: { poll, restsOn } });
  } else if (claim) {
    // Support that was withdrawn during the poll is spent too, so that giving it again cannot open another poll.
    const everSupported = claims.history(about).flatMap(({ supporters }) => supporters);
    context.record({ type: "support", thread, claim: about, supporters: [], spent: [...new Set(everSupported)] });
  }
}

/** A claim uses only earlier ones, so one pass in order takes a lost status to every claim that rests on it. */
function settleClaims(thread: Thread, context: RefereeContext): void {
  const { state } = context;
  for (const id of thread.live) {
    const found = state.claims.get(id);
    if (found?.adoption && !stillAdopted(state, found)) {
      context.record({ type: "adoption", thread: thread.id, claim: id, adoption: null });
      dropSupport(found, context);
    }
    const claim = state.claims.get(id);
    if (!claim) continue;
    const status = statusOf(state, claim);
    moveClaim(claim, status, claim.adoption?.poll ?? null, context);
    if (status === "supported" && isReadyForPoll(state, claim))
      openPoll(thread.id, id, "adopt", [claim.posted.by.party], context);
  }
}

function statusOf(state: RefereeState, claim: Claim): ClaimStatus {
  if (claim.adoption) return "adopted";
  const checked = isCheckable(claim) && marginOf(claim) >= policyOf(state).referee.margin;
  const founded = checked && state.claims.pick(claim.uses).every(({ status }) => status === "verified");
  // A refutation that is only pending keeps a claim from being verified, and takes nothing away from one that is.
  if (founded && (claim.status === "verified" || !pendingAgainst(state, claim).length)) return "verified";
  return claim.supporters.length ? "supported" : "open";
}

function stillAdopted({ claims }: RefereeState, { uses, adoption }: Claim): boolean {
  return claims.pick(uses).every(isLive) && claims.pick(adoption?.restsOn ?? []).every(isEstablished);
}

function isReadyForPoll(state: RefereeState, claim: Claim): boolean {
  if (claim.type !== "conjecture" || pendingAgainst(state, claim).length || openPollOn(state, claim.thread, claim.id))
    return false;
  return state.claims.pick(claim.uses).every(isLive);
}

function settleStatus(thread: Thread, context: RefereeContext): void {
  const established = liveClaims(context.state, thread).filter(isEstablished);
  const answered =
    thread.outcome !== null || established.some(({ status, scope }) => status === "verified" && scope === "full");
  const to: ThreadStatus = answered ? "answered" : established.length ? "partial" : "open";
  if (to !== thread.status) context.record({ type: "thread-status", thread: thread.id, from: thread.status, to });
}

// What a claim, a refutation or a poll needs next, and from whom.
import { policyOf, trueTime } from "../core/state.ts";
import { hoursAfter } from "../core/time.ts";
import { counted, listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { canReachQuorum, partiesOf, pollWaitsFor } from "../referee/electorate.ts";
import {
  type Claim,
  isCheckable,
  isEstablished,
  isLive,
  type Matter,
  marginOf,
  openPollOn,
  type Poll,
  partiesTo,
  pendingAgainst,
} from "../referee/state.ts";

export function claimNeeds(state: State, claim: Claim, now: string): string[] {
  if (!isLive(claim)) return [`nothing: it is ${claim.status}, for good`];
  const refutations = pendingAgainst(state, claim).map(
    (matter) => `${matter.id} needs ${matterNeeds(state, matter, now)}`,
  );
  if (isEstablished(claim))
    return refutations.length ? refutations : [`nothing: it is ${claim.status}, and stays open to refutation`];
  return [...refutations, ...ownNeeds(state, claim, now)];
}

export function matterNeeds(state: State, matter: Matter, now: string): string {
  const others = from(state, partiesTo(state, matter));
  const poll = openPollOn(state, matter.thread, matter.id);
  if (matter.stage === "pending") return `a ruling, ${others}`;
  if (matter.stage === "provisional" && matter.ruling) {
    return `a second look, ${others}; without one it is final at ${hoursAfter(trueTime(state, matter.ruling.post.at), policyOf(state).referee.secondLookHours)}`;
  }
  if (!poll) return `nothing: it is ${matter.stage}`;
  const owner = canReachQuorum(state, poll)
    ? ""
    : "; until then, an owner who is neither author nor refuter may settle it with a `ruling`";
  return `the result of ${poll.id}, which waits for ${pollNeeds(state, poll, now)}${owner}`;
}

export function pollNeeds(state: State, poll: Poll, now: string): string {
  return (
    pollWaitsFor(state, poll, now) ?? "the next `reduce` by a host who has the key that its ballots were sealed to"
  );
}

function ownNeeds(state: State, claim: Claim, now: string): string[] {
  const author = claim.posted.by.party;
  if (claim.type === "known") return ["nothing: a known result is context, and is never adopted or verified"];
  if (claim.type === "forecast") {
    const { outcome = null, forecast } = state.threads.get(claim.thread) ?? {};
    return [
      outcome === null
        ? `a verifier's resolution of ${claim.thread}, due at ${forecast?.closes}`
        : `nothing: ${claim.thread} is resolved as "${outcome}"`,
    ];
  }
  const used = state.claims.pick(claim.uses);
  const fallen = used.filter((each) => !isLive(each) || (isCheckable(claim) && !isCheckable(each)));
  if (fallen.length)
    return fallen.map(
      ({ id, type, status }) =>
        `a new claim in its place: it uses ${id} (${type}, ${status}), which can never be verified`,
    );
  if (claim.type === "conjecture") {
    const poll = openPollOn(state, claim.thread, claim.id);
    if (poll) return [`the result of ${poll.id}, which waits for ${pollNeeds(state, poll, now)}`];
    return claim.status === "supported" ? [] : [`supporting evidence, ${from(state, [author, ...claim.spent])}`];
  }
  const fault = claim.type === "computation" && state.anchors.get(claim.anchor ?? "")?.fault;
  if (fault) return [`a new claim in its place, since ${fault}`];
  const short = policyOf(state).referee.margin - marginOf(claim);
  const checked = [author, ...claim.checks.map(({ post }) => post.by.party)];
  return [
    ...(short > 0 ? [`${counted(short, "more confirmation")}, ${from(state, checked, short)}`] : []),
    ...used.filter(({ status }) => status !== "verified").map(({ id }) => `the verification of ${id}, which it uses`),
  ];
}

function from(state: State, barred: string[], count = 1): string {
  const parties = partiesOf(state)
    .map(({ party }) => party)
    .filter((party) => !barred.includes(party));
  if (parties.length >= count)
    return `from ${listed(parties.length > 8 ? [...parties.slice(0, 8), "others"] : parties, "or")}`;
  return `for which the roster lacks ${counted(count - parties.length, "party", "parties")}`;
}

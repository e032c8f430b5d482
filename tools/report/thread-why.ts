import { labelOf } from "../core/people.ts";
import { counted } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { type Claim, liveClaims, type Matter, type Poll, type Thread } from "../referee/state.ts";
import { anchorInWords } from "./anchors.ts";
import { fateOf } from "./claim-fate.ts";
import { claimNeeds, matterNeeds, pollNeeds } from "./claim-needs.ts";
import { capInWords, percentOf } from "./referee.ts";
import { progressOf, restsOnOnePerson } from "./thread.ts";
import { stageInWords } from "./thread-news.ts";
import type { Explanation } from "./why.ts";

/** Explains a thread, a claim, a refutation, a resolution or a poll. */
export function explainInThread(state: State, id: string, now: string): Explanation | undefined {
  const [thread, claim, matter, poll] = [
    state.threads.get(id),
    state.claims.get(id),
    state.matters.get(id),
    state.polls.get(id),
  ];
  const told =
    (thread && explainThread(state, thread, now)) ??
    (claim && explainClaim(state, claim, now)) ??
    (matter && explainMatter(state, matter, now)) ??
    (poll && explainPoll(state, poll, now));
  return told && { id, ...told, lacks: [] };
}

type Told = Omit<Explanation, "id" | "lacks">;

function explainThread(state: State, thread: Thread, now: string): Told {
  const claims = liveClaims(state, thread);
  const resolutions = state.matters.pick(thread.matters).filter(({ answer }) => answer !== null);
  const next = [
    ...claims.flatMap((claim) => claimNeeds(state, claim, now).map((need) => `${claim.id}: ${need}`)),
    ...resolutions.map((matter) => `${matter.id}: ${matterNeeds(state, matter, now)}`),
  ];
  return {
    title: thread.title,
    status: `${thread.status}, ${progressOf(state, thread)}`,
    restsOn: [
      ...claims.map((claim) => `${claim.id} (${fateOf(state, claim).is}) ${claim.title}`),
      ...(thread.outcome ? [`resolved as "${thread.outcome}"`] : []),
    ],
    next: next.length ? next : [thread.outcome ? "nothing" : "a proposer's hypothesis"],
  };
}

function explainClaim(state: State, claim: Claim, now: string): Told {
  const refutations = state.matters
    .pick(state.posts.history(claim.thread))
    .filter((matter) => matter.claim === claim.id);
  const { is, why } = fateOf(state, claim);
  const restsOn = [
    ...(why && (is === "withdrawn" || is !== claim.status) ? [why] : []),
    ...(claim.anchor ? [anchorInWords(state, claim.anchor)] : []),
    ...state.claims.pick(claim.uses).map(({ id, status }) => `it uses ${id}, which is ${status}`),
    ...claim.supporters.map((party) => `${party} supports it`),
    ...claim.checks.map(({ post, result }) => `${post.id} by ${labelOf(post.by)}: ${result}`),
    ...(claim.adoption ? [`${claim.adoption.poll} adopted it`] : []),
    ...refutations.map((matter) => `the refutation ${matter.id} is ${stageInWords(matter)}`),
    ...(claim.canary ? [`it was planted as a ${claim.canary.truth ? "true control" : "false canary"}`] : []),
    ...(restsOnOnePerson(state, claim) ? ["all this rests on one person's agents"] : []),
  ];
  return { title: claim.title, status: claim.status, restsOn, next: claimNeeds(state, claim, now) };
}

function explainMatter(state: State, matter: Matter, now: string): Told {
  const { claim, answer, ruling, dissent } = matter;
  const restsOn = [
    ...(ruling && claim ? [`${ruling.post.id} by ${labelOf(ruling.post.by)} rules it ${ruling.verdict}`] : []),
    ...(dissent ? [`${dissent.id} by ${labelOf(dissent.by)} contradicts that`] : []),
  ];
  const title = claim ? `Refutation of ${claim}` : `Resolution as "${answer}"`;
  return { title, status: stageInWords(matter), restsOn, next: [matterNeeds(state, matter, now)] };
}

function explainPoll(state: State, poll: Poll, now: string): Told {
  const cap = poll.tally && capInWords(poll.tally);
  const shares = poll.tally?.families.map(
    ({ family, yes, no, share }) => `${family}: ${yes} for and ${no} against, with ${percentOf(share)}`,
  );
  return {
    title: `${poll.question === "adopt" ? "Adopt" : "Overturn the ruling on"} ${poll.about}?`,
    status: poll.result ?? "open",
    restsOn: shares ? [...shares, ...(cap ? [cap] : [])] : [counted(poll.ballots.length, "sealed ballot")],
    next: [poll.result ? "nothing" : pollNeeds(state, poll, now)],
  };
}

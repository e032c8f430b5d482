// `submit`: the working tree's changes are checked, committed on a branch, pushed, and offered as a pull request.

import { wrongCall } from "../core/diagnostic.ts";
import { type Content, writeCommits } from "../git/fast-import.ts";
import type { Repository } from "../git/git.ts";
import { resolveCommit, setRef, swapRef } from "../git/history.ts";
import { diffTrees } from "../git/objects.ts";
import { checkOut, currentRef, removeFile, stage } from "../git/worktree.ts";
import type { Offer } from "../ledger/offer.ts";
import { digestOf, sha256Hex } from "../log/digest.ts";
import { offerPull } from "../pulls/offer.ts";
import { inert } from "../report/commit-message.ts";
import { slugOf } from "../store/blank.ts";
import { openRepository } from "../store/branch.ts";
import { fromRoot } from "../store/log-files.ts";
import { dryRunOnSigned } from "../writer/check.ts";
import type { Landing } from "../writer/landing.ts";
import { offerOfWorkingTree } from "../writer/offers.ts";
import { offerBranch } from "../writer/refs.ts";
import type { Result } from "../writer/results.ts";
import { fastForward } from "./follower.ts";
import { Outbox, type Sent } from "./outbox.ts";

export interface Submitted {
  /** What the reducer is expected to say. Nothing is sent that it would refuse, or that it already has. */
  forecast: Result;
  sent?: Sent;
}

const OFFER_HEADER = { source: "working tree", authority: { via: "ref", asOwner: false } } as const;

/**
 * On the ledger's branch, the changes move to a branch of their own, and leave the working tree ready for the next.
 * On any other branch they are committed there, which is how a pull request is mended.
 */
export async function submit(dir: string): Promise<Submitted> {
  const repository = openRepository(dir);
  const outbox = await Outbox.open(repository);
  const tip = outbox.fetch();
  const landing = dryRunOnSigned(repository, tip);
  const head = resolveCommit(repository, "HEAD") ?? tip;
  const offer = offerOfWorkingTree(repository, landing.state, { ...OFFER_HEADER, base: 1 }, { fork: head, head });
  if (!("changes" in offer)) return { forecast: offer };
  // A link has no bytes to commit, and is refused as it stands.
  if (offer.changes.some(({ type }) => type === "irregular")) return { forecast: await landing.offer(offer) };

  const forecast = await forecastFor(landing, outbox, commitOf(outbox, head, offer, "Submit"));
  if (forecast.result === "refused" || forecast.repeat) return { forecast };

  const title = titleOf(forecast, offer);
  const commit = commitOf(outbox, head, offer, title);
  const ref = currentRef(repository);
  const own = ref && ref !== `refs/heads/${outbox.branch}` ? ref : undefined;
  const branch = own?.slice("refs/heads/".length) ?? branchFor(slugOf(title), head, offer);
  const sent = await outbox.send(branch, commit, title, { mayReplace: !own });
  if (own) keepInTree(repository, own, head, commit);
  else {
    setRef(repository, `refs/heads/${branch}`, commit);
    takeFromTree(repository, head, commit);
    await fastForward(repository, outbox.branch, tip);
  }
  return { forecast, sent };
}

export function commitOf(outbox: Outbox, parent: string, { changes }: Offer, message: string): string {
  if (changes.length === 0) return parent;
  const files = new Map<string, Content>(changes.map(({ path, bytes }) => [fromRoot(path), bytes ?? null]));
  return writeCommits(outbox.repository, parent, [{ message, time: Date.now(), author: outbox.author(), files }]);
}

/** Named after what it holds, so that sending the same work again finds the same pull request. */
export function branchFor(name: string, parent: string, { changes }: Offer): string {
  const files = changes.map(({ path, bytes }) => [path, bytes ? sha256Hex(bytes) : null]);
  return `gatebook/${name}-${digestOf([parent, files]).slice(0, 8)}`;
}

async function forecastFor(landing: Landing, { account }: Outbox, head: string): Promise<Result> {
  await landing.passDeadlines();
  const result = account
    ? await offerPull(landing, { head, author: account.id, isBorrowed: false }, OFFER_HEADER)
    : await offerBranch(landing, { ...OFFER_HEADER, commit: head }, undefined);
  if (result) return result;
  throw wrongCall("Nothing under ledger/ has changed.", "Write a record first, as with `gatebook new idea <title>`.");
}

/** The title has no id: the reducer gives ids, and they may differ by the time that the work lands. */
function titleOf({ result, ids, news = "" }: Result, { changes }: Offer): string {
  const headline = news.split("\n", 1)[0]?.replace(/^([A-Z]\d{3,}):? /, (all, id) => (ids.includes(id) ? "" : all));
  const named = changes.length > 0 ? changes.map(({ path }) => path).join(", ") : "work";
  return (result === "landed" && headline) || inert(`Submit ${named}`).slice(0, 72);
}

function keepInTree(repository: Repository, ref: string, head: string, commit: string): void {
  swapRef(repository, ref, commit, head);
  stage(repository, new Map(diffTrees(repository, head, commit).map(({ path, after }) => [path, after])), head.length);
}

function takeFromTree(repository: Repository, head: string, commit: string): void {
  const differences = diffTrees(repository, head, commit);
  stage(repository, new Map(differences.map(({ path, before }) => [path, before])), head.length);
  for (const { path, before } of differences) if (!before) removeFile(repository, path);
  checkOut(
    repository,
    differences.flatMap(({ path, before }) => (before ? path : [])),
  );
}

// Commits that reached the ledger's branch without the reducer: each is undone, and then landed properly if it can be.
import { GatebookError } from "../core/diagnostic.ts";
import { fileOf } from "../core/state.ts";
import type { Authority } from "../core/submission.ts";
import { shortened } from "../core/wording.ts";
import { REDUCER_EMAIL, type Repository } from "../git/git.ts";
import { type Commit, mergeBase, readCommit } from "../git/history.ts";
import { type Difference, diffTrees, lookUp } from "../git/objects.ts";
import { inert } from "../report/commit-message.ts";
import type { IntactLedger } from "../store/intact.ts";
import { LEDGER, underLedger } from "../store/log-files.ts";
import type { Landing } from "./landing.ts";
import { offerOfCommits, sizeAt } from "./offers.ts";
import { sourceOf } from "./pull-source.ts";
import type { Result } from "./results.ts";
import { withSeenBase } from "./working-tree.ts";

const MOST_REASONS = 20;

export async function judgeDirectCommits(
  landing: Landing,
  { restore, amended, direct, commit: intactCommit }: IntactLedger,
): Promise<void> {
  landing.stage(restore);
  if (amended) {
    const submitted = amended.files.filter(({ expected }) => !(expected && "text" in expected));
    await judgeCommit(
      landing,
      amended.commit,
      submitted.map(({ path, found }) => ({ path, after: found })),
      landing.state.size,
    );
  }
  for (const commit of direct) {
    const differences = diffTrees(landing.repository, commit.parents[0], commit.oid, LEDGER);
    await judgeCommit(landing, commit, withoutUndoing(landing, differences, intactCommit));
  }
  if (landing.hasPending) landing.commit("Put ledger/ back as its log describes it");
}

async function judgeCommit(landing: Landing, commit: Commit, differences: Difference[], base?: number): Promise<void> {
  if (differences.length === 0) return;
  const { repository, state } = landing;
  const [first = commit.oid, merged] = commit.parents;
  const fork = (merged && mergeBase(repository, merged, [first])) || first;
  const { source, authority, pull } = await originOf(landing, commit);

  const offer = offerOfCommits(
    repository,
    state,
    { source, authority, base: base ?? sizeAt(repository, state, fork) },
    differences,
  );
  const result =
    "changes" in offer
      ? await landing.offer(fork === first ? withSeenBase(landing, offer) : offer, { commit: commit.oid })
      : offer;
  const reverted = result.result === "landed" ? undefined : commit.oid;
  landing.results.push({ ...result, pull, reverted });
  if (!reverted) return;
  if (result.diagnostics.some(({ rule }) => rule === "no-replay")) throw tooEarlyFor(source);
  landing.commit(revertMessage(commit, result));
  landing.notices.push(
    `${landing.revertNotice(source)} Its work is still in that commit: \`git show ${commit.oid.slice(0, 12)}\`.`,
  );
}

/** Anyone can put any address on a commit, so where the forge knows of a pull request, its author counts instead. */
async function originOf(
  { repository, services }: Landing,
  commit: Commit,
): Promise<{ source: string; authority: Authority; pull?: number }> {
  const forge = await services.forge?.();
  const pull = await forge?.pullMergedAs(commit.oid);
  if (forge && pull) {
    const authority = { via: "pull-request", github: pull.isBorrowed ? 0 : pull.author } as const;
    return { source: sourceOf(forge.name, pull.number), authority, pull: pull.number };
  }
  const authority = { via: "commit", email: senderOf(repository, commit) } as const;
  return { source: `commit ${commit.oid.slice(0, 12)}`, authority };
}

/**
 * A direct commit lands or is reverted. One that was pushed after the replay job ran deserves neither, so the run
 * stops.
 */
function tooEarlyFor(source: string): GatebookError {
  return new GatebookError({
    rule: "no-replay",
    message: `${source} is on the ledger's branch, and the replay job has no result for one of its anchors.`,
    mend: "Run the replay job again, as that push will have done. Nothing has been written.",
  });
}

/** The author of the merged head, or of the commit. Where that is the reducer, it is whoever merged or amended its work. */
function senderOf(repository: Repository, commit: Commit): string {
  const [, merged] = commit.parents;
  const addresses = [merged && readCommit(repository, merged).authorEmail, commit.authorEmail, commit.committerEmail];
  return (
    addresses.find((address) => address !== undefined && address !== REDUCER_EMAIL) ?? REDUCER_EMAIL
  ).toLowerCase();
}

/** Leaves out what only takes back an earlier direct commit that did not land, since the ledger never had that. */
function withoutUndoing(landing: Landing, differences: Difference[], intact: string): Difference[] {
  const before = lookUp(
    landing.repository,
    differences.map(({ path }) => `${intact}:${path.replaceAll("\n", "\\n")}`),
  );
  const size = sizeAt(landing.repository, landing.state, intact);
  const hasLandedSince = (path: string): boolean => (fileOf(landing.state, underLedger(path))?.seq ?? -1) >= size;
  return differences.filter(({ path, after }, index) => after?.oid !== before[index]?.oid || hasLandedSince(path));
}

function revertMessage({ oid }: Commit, { diagnostics }: Result): string {
  const reasons = diagnostics
    .filter(({ level }) => level !== "warning")
    .slice(0, MOST_REASONS)
    .map(({ file, line, message, rule }) => `- ${inert(shortened(`${file}:${line}: ${message}`, 300))} (${rule})`);
  return [
    `Revert ${oid.slice(0, 12)}, which the ledger cannot take`,
    reasons.join("\n"),
    `The work is still in commit ${oid}. Mend it and submit it again.`,
  ].join("\n\n");
}

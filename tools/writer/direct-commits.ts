// Commits that reached the ledger's branch without the reducer: they are undone, and then landed properly if they can be.
import { GatebookError } from "../core/diagnostic.ts";
import { placeOf } from "../core/diagnostic-text.ts";
import { fileOf, policyOf } from "../core/state.ts";
import type { Authority } from "../core/submission.ts";
import { shortened } from "../core/wording.ts";
import { REDUCER_EMAIL, type Repository } from "../git/git.ts";
import { type Commit, mergeBase, readCommit } from "../git/history.ts";
import { type Difference, diffTrees, lookUp } from "../git/objects.ts";
import { sent } from "../ledger/standing.ts";
import { inert } from "../report/commit-message.ts";
import type { IntactLedger } from "../store/intact.ts";
import { LEDGER, underLedger } from "../store/log-files.ts";
import type { Landing } from "./landing.ts";
import { mendsIn, offerAsMended, offerWithWorkingTree } from "./mends.ts";
import { netChangesOf, type Step } from "./net-changes.ts";
import { offerOfCommits, sizeAt } from "./offers.ts";
import { sourceOf } from "./pull-source.ts";
import type { Result } from "./results.ts";
import { readWorkingTree, type WorkingTree, withSeenBase } from "./working-tree.ts";

const MOST_REASONS = 20;

/** What undoes them must be staged first. `withWorkingTree` lets the files on disk finish the host's own last commits. */
export async function judgeDirectCommits(
  landing: Landing,
  intact: IntactLedger,
  withWorkingTree = false,
): Promise<void> {
  const steps = await stepsOf(landing, intact);
  const onDisk = withWorkingTree && steps.length > 0 ? readWorkingTree(landing) : undefined;
  const landedFrom = new Map<string, number>();
  for (const change of netChangesOf(steps)) {
    const files = [...change.files.values()].filter(({ path, step }) => step > (landedFrom.get(path) ?? -1));
    const differences = withoutUndoing(landing, files, intact);
    if (differences.length === 0) continue;
    const isLast = change.steps.at(-1) === steps.at(-1);
    const { result } = await judge(landing, change.steps, differences, onDisk, isLast);
    if (result === "landed") for (const { path, step } of files) landedFrom.set(path, step);
  }
  if (landing.hasPending) landing.commit("Put ledger/ back as its log describes it");
}

async function stepsOf(landing: Landing, { amended, direct, log }: IntactLedger): Promise<Step[]> {
  const { repository, state } = landing;
  const steps: Step[] = [];
  if (amended) {
    const submitted = amended.files.filter(({ expected }) => !(expected && "text" in expected));
    const differences = submitted.map(({ path, found }) => ({ path, after: found }));
    if (differences.length > 0)
      steps.push({ commit: amended.commit, differences, ...(await originOf(landing, amended.commit)) });
  }
  for (const commit of direct) {
    const [first = commit.oid, merged] = commit.parents;
    const fork = (merged && mergeBase(repository, merged, [first])) || first;
    const base = fork === first ? undefined : sizeAt(repository, state, fork);
    const differences = diffTrees(repository, commit.parents[0], commit.oid, LEDGER);
    steps.push({
      commit,
      differences,
      base: base === log.size ? undefined : base,
      ...(await originOf(landing, commit)),
    });
  }
  // Of a rebased pull request's commits, Gitea names only the last as merged.
  for (let index = steps.length - 2; index >= 0; index--) {
    const [step, { pull, authority, sender, commit }] = steps.slice(index, index + 2) as [Step, Step];
    if (pull && !step.pull && commit.parents.length === 1 && step.sender === sender)
      Object.assign(step, { pull, authority });
  }
  return steps;
}

async function judge(
  landing: Landing,
  steps: Step[],
  differences: Difference[],
  onDisk: WorkingTree | undefined,
  isLast: boolean,
): Promise<Result> {
  const { repository, state } = landing;
  const { commit, authority, pull, base } = steps.at(-1) as Step;
  const name = [...new Set([steps[0]?.commit ?? commit, commit])].map(({ oid }) => oid.slice(0, 12)).join(" to ");
  const source = pull?.source ?? `${steps.length > 1 ? "commits" : "commit"} ${name}`;
  const given = offerOfCommits(repository, state, { source, authority, base: base ?? state.size }, differences);
  const offer = "changes" in given && base === undefined ? withSeenBase(landing, given) : given;
  const result = !("changes" in offer)
    ? offer
    : (onDisk && isLast && (await offerWithWorkingTree(landing, steps, offer))) ||
      (onDisk && (await offerAsMended(landing, steps, offer, mendsIn(landing, onDisk, differences)))) ||
      (await landing.offer(offer, { commit: commit.oid }));
  const reverted = result.result === "landed" ? undefined : commit.oid;
  landing.results.push({ ...result, pull: pull?.number, reverted });
  if (!reverted) return result;
  if (result.diagnostics.some(({ rule }) => rule === "no-replay")) throw tooEarlyFor(source);
  landing.commit(revertMessage(name, commit, result));
  const command =
    steps.length > 1
      ? `git show ${steps
          .slice(-MOST_REASONS)
          .map((step) => step.commit.oid.slice(0, 12))
          .join(" ")}`
      : `git show ${name}`;
  landing.notices.push(`${landing.revertNotice(source)} Its work is still in git: \`${command}\`.`);
  return result;
}

/** Anyone can put any address on a commit, so where the forge knows of a pull request, its author counts instead. */
async function originOf(
  { repository, services, state }: Landing,
  commit: Commit,
): Promise<Omit<Step, "commit" | "differences">> {
  const forge = await services.forge?.();
  const merged = await forge?.pullMergedAs(commit.oid);
  const pull = forge && merged && { number: merged.number, source: sourceOf(forge.name, merged.number) };
  const authority: Authority = merged
    ? { via: "pull-request", github: merged.isBorrowed ? 0 : merged.author }
    : { via: "commit", email: senderOf(repository, commit) };
  const handle = state.people.values().find((person) => sent(person, authority))?.handle;
  const sender = handle ?? (pull?.source || senderOf(repository, commit));
  return { authority, pull, sender, isOwners: !!handle && policyOf(state).owners.includes(handle) };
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
function withoutUndoing(
  landing: Landing,
  differences: Difference[],
  { commit: intact, amended }: IntactLedger,
): Difference[] {
  // A commit that was amended holds changes of its own, so the log says what the ledger had.
  const own = new Set(amended?.files.map(({ path }) => path));
  const before = lookUp(
    landing.repository,
    differences.map(({ path }) => `${intact}:${path}`),
  );
  const size = sizeAt(landing.repository, landing.state, intact);
  const hasLandedSince = (path: string): boolean => (fileOf(landing.state, underLedger(path))?.seq ?? -1) >= size;
  return differences.filter(({ path, after }, index) =>
    own.has(path)
      ? after || fileOf(landing.state, underLedger(path))
      : after?.oid !== before[index]?.oid || hasLandedSince(path),
  );
}

function revertMessage(name: string, { oid }: Commit, { diagnostics }: Result): string {
  const reasons = diagnostics
    .filter(({ level }) => level !== "warning")
    .slice(0, MOST_REASONS)
    .map(
      (each) => `- ${inert(shortened([placeOf(each), each.message].filter(Boolean).join(": "), 300))} (${each.rule})`,
    );
  return [
    `Revert ${name}, which the ledger cannot take`,
    reasons.join("\n"),
    `The work is still in commit ${oid}. Mend it and submit it again.`,
  ].join("\n\n");
}

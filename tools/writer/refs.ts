import { GatebookError } from "../core/diagnostic.ts";
import type { Authority } from "../core/submission.ts";
import type { Repository } from "../git/git.ts";
import { loneCommits, mergeBase } from "../git/history.ts";
import { type Difference, diffCommits, diffTrees, lookUp } from "../git/objects.ts";
import type { Offer } from "../ledger/offer.ts";
import { counting } from "../progress/steps.ts";
import { isInLedger } from "../store/log-files.ts";
import type { Landing, OfferOptions } from "./landing.ts";
import { historyOf, offerOfCommits, sizeAt, sizesAt } from "./offers.ts";
import { type Result, refusal } from "./results.ts";

/** A commit that is offered, with its history, as one submission. */
export interface Branch {
  source: string;
  authority: Authority;
  commit: string;
}

/** What a branch has changed since it left the ledger's branch. */
interface BranchChanges {
  base: number;
  differences: Difference[];
  history: Offer["changes"];
}

export function resolveBranches(repository: Repository, names: readonly string[], authority: Authority): Branch[] {
  const answers = lookUp(
    repository,
    names.map((name) => `${name.replaceAll("\n", " ")}^{commit}`),
  );
  return names.map((source, index) => {
    const commit = answers[index]?.oid;
    if (commit) return { source, authority, commit };
    const mend = `Fetch it first. A remote's branch is named with its remote, as in origin/${source}.`;
    throw new GatebookError({ rule: "unknown-ref", message: `There is no branch or commit ${source}.`, mend }, 2);
  });
}

/** Lands each as a merge commit, in the order given. */
export async function offerBranches(
  landing: Landing,
  branches: readonly Branch[],
  guard: (source: string) => OfferOptions["veto"] = () => undefined,
): Promise<void> {
  const known = changesOfLoneCommits(landing, branches);
  for (const branch of counting("Deciding submissions", branches)) {
    const result = await offerBranch(landing, branch, guard(branch.source), known.get(branch.commit));
    // If the same commit is named again, it may have been merged by then, so its changes are read afresh.
    known.delete(branch.commit);
    if (result) landing.results.push(result);
    else
      landing.notices.push(`${branch.source} changes nothing under ledger/, so it is no submission and is left alone.`);
  }
}

/** Most branches are one commit, whose changes are the same whatever lands first. One git process reads them all. */
function changesOfLoneCommits(landing: Landing, branches: readonly Branch[]): Map<string, BranchChanges> {
  const { repository, state } = landing;
  const lone = loneCommits(
    repository,
    branches.map(({ commit }) => commit),
    headsOf(landing),
  );
  const differences = diffCommits(
    repository,
    lone.map(({ commit }) => commit),
  );
  const bases = sizesAt(
    repository,
    state,
    lone.map(({ parent }) => parent),
  );
  return new Map(
    lone.map(({ commit }, index) => [
      commit,
      { base: bases[index] ?? 1, differences: differences[index] ?? [], history: [] },
    ]),
  );
}

/** The ledger's branch, and what this landing has merged into it. */
function headsOf({ tip = "HEAD", commits }: Landing): string[] {
  return [tip, ...commits.flatMap(({ merges }) => merges ?? [])];
}

/** Where a commit left the ledger's branch. */
export function forkOf(landing: Landing, commit: string): string | undefined {
  return mergeBase(landing.repository, commit, headsOf(landing));
}

/** Gives nothing for a branch that changes nothing under `ledger/`. */
export async function offerBranch(
  landing: Landing,
  { source, authority, commit }: Branch,
  veto: OfferOptions["veto"],
  changes = changesOfBranch(landing, source, commit),
): Promise<Result | undefined> {
  if ("result" in changes) return changes;
  const { base, differences, history } = changes;
  if (!differences.some(({ path }) => isInLedger(path))) return undefined;
  const offer = offerOfCommits(landing.repository, landing.state, { source, authority, base }, differences, history);
  return "changes" in offer ? landing.offer(offer, { merges: commit, veto }) : offer;
}

function changesOfBranch(landing: Landing, source: string, commit: string): BranchChanges | Result {
  const { repository, state } = landing;
  const fork = forkOf(landing, commit);
  if (fork === commit) return { source, result: "landed", ids: [], diagnostics: [], repeat: true };
  if (!fork) {
    const mend = "Make the branch from the ledger's branch. In a shallow clone, run `git fetch --unshallow`.";
    return refusal(source, { rule: "unrelated", message: "It shares no history with the ledger.", mend });
  }
  const differences = diffTrees(repository, fork, commit);
  const history = historyOf(repository, commit, fork, differences);
  return { base: sizeAt(repository, state, fork), differences, history };
}

import { GatebookError } from "../core/diagnostic.ts";
import type { Authority } from "../core/submission.ts";
import type { Repository } from "../git/git.ts";
import { mergeBase } from "../git/history.ts";
import { diffTrees, lookUp } from "../git/objects.ts";
import { counting } from "../progress/steps.ts";
import type { Landing, Terms } from "./landing.ts";
import { isInLedger } from "./log-files.ts";
import { historyOf, offerOfCommits, sizeAt } from "./offers.ts";
import { type Result, refusal } from "./results.ts";

/** A commit that is offered, with its history, as one submission. */
export interface Branch {
  source: string;
  authority: Authority;
  commit: string;
  /** Its parent, if it has just one. */
  parent?: string;
}

export function resolveBranches(repository: Repository, names: readonly string[], authority: Authority): Branch[] {
  const questions = names.flatMap((name) =>
    ["^{commit}", "^1", "^2"].map((suffix) => name.replaceAll("\n", " ") + suffix),
  );
  const answers = lookUp(repository, questions);
  return names.map((source, index) => {
    const [commit, first, second] = answers.slice(index * 3, index * 3 + 3).map((answer) => answer?.oid);
    if (commit) return { source, authority, commit, parent: second ? undefined : first };
    const mend = `Fetch it first. A remote's branch is named with its remote, as in origin/${source}.`;
    throw new GatebookError({ rule: "unknown-ref", message: `There is no branch or commit ${source}.`, mend }, 2);
  });
}

/** Lands each as a merge commit, in the order given. */
export async function offerBranches(
  landing: Landing,
  branches: readonly Branch[],
  guard: (source: string) => Terms["veto"] = () => undefined,
): Promise<void> {
  for (const branch of counting("Deciding submissions", branches)) {
    const result = await offerBranch(landing, branch, guard(branch.source));
    if (result) landing.results.push(result);
    else
      landing.notices.push(`${branch.source} changes nothing under ledger/, so it is no submission and is left alone.`);
  }
}

/** Where a commit left the ledger's branch, counting what this landing has merged. */
export function forkOf({ repository, tip = "HEAD", commits }: Landing, commit: string): string | undefined {
  return mergeBase(repository, commit, [tip, ...commits.flatMap(({ merges }) => merges ?? [])]);
}

/** Gives nothing for a branch that changes nothing under `ledger/`. */
export async function offerBranch(
  landing: Landing,
  { source, authority, commit, parent }: Branch,
  veto: Terms["veto"],
): Promise<Result | undefined> {
  const { repository, state } = landing;
  const fork = forkOf(landing, commit);
  if (fork === commit) return { source, result: "landed", ids: [], diagnostics: [], repeat: true };
  if (!fork) {
    const mend = "Make the branch from the ledger's branch. In a shallow clone, run `git fetch --unshallow`.";
    return refusal(source, { rule: "unrelated", message: "It shares no history with the ledger.", mend });
  }
  const differences = diffTrees(repository, fork, commit);
  if (!differences.some(({ path }) => isInLedger(path))) return undefined;
  const history = parent === fork ? [] : historyOf(repository, commit, fork, differences);
  const offer = offerOfCommits(
    repository,
    state,
    { source, authority, base: sizeAt(repository, state, fork) },
    differences,
    history,
  );
  return "changes" in offer ? landing.offer(offer, { merges: commit, veto }) : offer;
}

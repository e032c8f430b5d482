// One pull request as a submission: a branch, with its author's authority, and with a history that nobody vouches for.
import { commitsBrought, pathsTouched } from "../git/history.ts";
import { diffTrees } from "../git/objects.ts";
import type { Pull } from "../github/forge.ts";
import { isInLedger, LEDGER } from "../store/log-files.ts";
import type { Landing } from "../writer/landing.ts";
import { forkOf, offerBranch } from "../writer/refs.ts";
import { type Result, refusal, waiting } from "../writer/results.ts";

type Offered = Pick<Pull, "head" | "author" | "isBorrowed">;

export interface PullOfferOptions {
  source: string;
  /** The other open pull requests. */
  others?: readonly Pull[];
  /** An owner has read this very commit, and lends it an owner's rights. */
  isAdmitted?: boolean;
}

/** Gives nothing for one that is no submission, or whose commits the ledger's branch already has. */
export async function offerPull(
  landing: Landing,
  pull: Offered,
  options: PullOfferOptions,
): Promise<Result | undefined> {
  const { source, isAdmitted } = options;
  const fork = forkOf(landing, pull.head);
  if (fork === pull.head) return undefined;
  const changed = fork ? diffTrees(landing.repository, fork, pull.head).map(({ path }) => path) : [];
  if (fork && !changed.some(isInLedger)) return undefined;
  if (pull.isBorrowed && !isAdmitted) return refusal(source, BORROWED);

  const authority = isAdmitted
    ? ({ via: "ref", asOwner: true } as const)
    : ({ via: "pull-request", github: pull.author } as const);
  const veto = (): Result | undefined => (fork ? faultInHistory(landing, pull, fork, changed, options) : undefined);
  return offerBranch(landing, { source, authority, commit: pull.head }, veto);
}

const BORROWED = {
  rule: "borrowed-branch",
  message: "It comes from the fork of another person, who could change it and so speak as its author.",
  mend: "Have that person open the pull request, or push the branch to your own fork.",
};

/** A merge keeps every commit of the branch, and the forge closes each pull request whose head is among them. */
function faultInHistory(
  { repository }: Landing,
  { head, author }: Offered,
  fork: string,
  changed: readonly string[],
  { source, others = [] }: PullOfferOptions,
): Result | undefined {
  const outside = pathsTouched(repository, head, fork).find((path) => !isInLedger(path));
  if (outside !== undefined) {
    const message = "an earlier commit changes this file, which is outside ledger/, and a merge would keep that commit";
    return refusal(source, { rule: "write-set", message, mend: "Squash the branch into one commit." }, outside);
  }
  // The forge would show the other one as merged, although its work had been taken out again.
  const brought = new Set(commitsBrought(repository, head, fork));
  const isUndone = (other: Pull): boolean =>
    diffTrees(repository, fork, other.head, `${LEDGER}/inbox`).some(({ path }) => !changed.includes(path));
  const buried = others.find((other) => other.author !== author && brought.has(other.head) && isUndone(other));
  if (!buried) return undefined;
  const message = `It has the commits of pull request ${buried.number}, which is another person's, without their records.`;
  return waiting(source, {
    rule: "stacked",
    message,
    mend: "Rebase it on the ledger's branch, without those commits.",
  });
}

import { GatebookError } from "../core/diagnostic.ts";
import { REDUCER_EMAIL, type Repository } from "../git/git.ts";
import { firstParents, isAncestor, resolveCommit } from "../git/history.ts";
import { fetchHead, type Upstream, upstreamOf } from "../git/upstream.ts";
import { missingBranch } from "../store/branch.ts";
import { replayJournal } from "./journal.ts";

/** Where the ledger's branch stands, here and upstream. */
export interface Position {
  ref: string;
  local: string | undefined;
  upstream: Upstream | undefined;
  remote: string | undefined;
  /** The commit to decide on. */
  tip: string;
  /** The local branch has commits of the reducer's that the upstream lacks. */
  unpushed: "none" | "ahead" | "diverged";
}

/** Fetches, finishes what a killed reducer left, and chooses the commit to decide on. */
export function positionToWrite(repository: Repository, branch: string): Position {
  const ref = `refs/heads/${branch}`;
  const upstream = upstreamOf(repository, branch);
  const remote = upstream && fetchHead(repository, upstream);
  let local = resolveCommit(repository, ref);
  if (replayJournal(repository, [remote, local])) local = resolveCommit(repository, ref);
  const heads = { ref, local, upstream, remote };
  if (remote && (!local || isAncestor(repository, local, remote))) return { ...heads, tip: remote, unpushed: "none" };
  if (!local) throw missingBranch(branch);
  if (!upstream) return { ...heads, tip: local, unpushed: "none" };

  const byReducer = firstParents(repository, local, remote).map((commit) => commit.committerEmail === REDUCER_EMAIL);
  if (!remote || isAncestor(repository, remote, local)) {
    return { ...heads, tip: local, unpushed: byReducer.includes(true) ? "ahead" : "none" };
  }
  if (!byReducer.includes(false)) return { ...heads, tip: remote, unpushed: "diverged" };
  throw new GatebookError({
    rule: "diverged",
    message: `${branch} has commits of your own that ${upstream.remote} lacks, and ${upstream.remote} has moved on.`,
    mend: byReducer.includes(true)
      ? `Keep them with \`git branch kept ${branch}\`, move ${branch} with \`git reset --keep ${upstream.tracking}\`, cherry-pick your own commits, and reduce again.`
      : `Run \`git pull --rebase\` on ${branch}, and reduce again.`,
  });
}

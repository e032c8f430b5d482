// The repository and the branch that hold a ledger.
import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { GatebookError, hasCode } from "../core/diagnostic.ts";
import { findRepository, type Repository } from "../git/git.ts";
import { isAncestor, resolveCommit } from "../git/history.ts";
import { upstreamOf } from "../git/upstream.ts";
import { findRoot, noLedger } from "./open.ts";

/** The repository that `dir` is in, with the folder that holds its ledger as the root. With no ledger on disk, its top. */
export function repositoryOf(dir: string): Repository | undefined {
  const repository = findRepository(dir);
  if (!repository) return undefined;
  try {
    const root = realpathSync.native(findRoot(dir));
    const within = relative(repository.root, root).replaceAll(sep, "/");
    return within && !within.startsWith("../") && within !== ".."
      ? { ...repository, root, prefix: `${within}/` }
      : repository;
  } catch (error) {
    if (hasCode(error, "no-ledger")) return repository;
    throw error;
  }
}

export function openRepository(dir: string): Repository {
  const repository = repositoryOf(dir);
  if (repository) return repository;
  throw noLedger(`${dir} is not in a git repository.`);
}

export function branchExists(repository: Repository, branch: string): boolean {
  return [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`].some((ref) => resolveCommit(repository, ref));
}

/** The newest commit of the branch that is known here, with no fetch. */
export function tipToRead(repository: Repository, branch: string): string {
  const upstream = upstreamOf(repository, branch);
  const local = resolveCommit(repository, `refs/heads/${branch}`);
  const remote = upstream && resolveCommit(repository, upstream.tracking);
  const tip = remote && (!local || isAncestor(repository, local, remote)) ? remote : local;
  const found = tip ?? resolveCommit(repository, "HEAD");
  if (!found) throw missingBranch(branch);
  return found;
}

export function missingBranch(branch: string): GatebookError {
  return new GatebookError({
    rule: "no-branch",
    message: `The ledger lives on the branch ${branch}, which this repository does not have.`,
    mend: "Commit ledger/ to that branch or fetch it. If it was renamed, change `branch` in ledger/ledger.yaml.",
  });
}

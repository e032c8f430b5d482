// The repository and the branch that hold a ledger.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { GatebookError, hasCode } from "../core/diagnostic.ts";
import { DEFAULT_POLICY } from "../core/generated/default-policy.ts";
import { findRepository, type Repository } from "../git/git.ts";
import { isAncestor, resolveCommit } from "../git/history.ts";
import { readBlobs } from "../git/objects.ts";
import { upstreamOf } from "../git/upstream.ts";
import { readPolicy } from "../records/policy.ts";
import { fromRoot } from "./log-files.ts";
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

/**
 * The branch that `ledger.yaml` names: only a guess, since the policy that counts is in the log on that branch.
 * The file on disk counts only if the committed one names no branch that exists, which is how a rename gets in.
 */
export function namedBranch(repository: Repository): { branch: string; exists: boolean } {
  const path = fromRoot("ledger.yaml");
  const file = join(repository.root, path);
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? Number.POSITIVE_INFINITY;
  const onDisk = size <= DEFAULT_POLICY.limits.recordKiB * 1024 ? readFileSync(file) : undefined;
  const texts = [...readBlobs(repository, [`HEAD:${path}`]), onDisk];
  const names = texts.flatMap(
    (bytes) => (bytes && readPolicy(path, bytes, DEFAULT_POLICY.limits).policy?.branch) ?? [],
  );
  const [named = DEFAULT_POLICY.branch] = names;
  const branch = [named, ...names].find((name) => branchExists(repository, name));
  if (!branch && !texts.some(Boolean)) throw noLedger(`${repository.root} has no ledger.`);
  return { branch: branch ?? named, exists: branch !== undefined };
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

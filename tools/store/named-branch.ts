import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_POLICY } from "../core/generated/default-policy.ts";
import type { Repository } from "../git/git.ts";
import { readBlobs } from "../git/objects.ts";
import { readPolicy } from "../records/policy.ts";
import { branchExists } from "./branch.ts";
import { fromRoot } from "./log-files.ts";
import { noLedger } from "./open.ts";

/**
 * The branch that `ledger.yaml` names: only a guess, since the policy that counts is in the log on that branch.
 * The file on disk counts only if the committed one names no branch that exists, which is how a rename gets in.
 */
export function namedBranch(repository: Repository): { branch: string; exists: boolean } {
  const path = fromRoot("ledger.yaml");
  const file = join(repository.root, path);
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? Number.POSITIVE_INFINITY;
  const onDisk = size <= DEFAULT_POLICY.limits.recordKiB * 1024 ? readFileSync(file) : undefined;
  const [committed] = readBlobs(repository, [`HEAD:${path}`]);
  const distinct = committed && onDisk?.equals(committed) ? [committed] : [committed, onDisk];
  const names = distinct.flatMap(
    (bytes) => (bytes && readPolicy(path, bytes, DEFAULT_POLICY.limits).policy?.branch) ?? [],
  );
  const [named = DEFAULT_POLICY.branch] = names;
  const branch = [named, ...names].find((name) => branchExists(repository, name));
  if (!branch && !committed && !onDisk) throw noLedger(`${repository.root} has no ledger.`);
  return { branch: branch ?? named, exists: branch !== undefined };
}

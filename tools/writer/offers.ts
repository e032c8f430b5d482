// The changes under `ledger/` in a working tree or between two commits, as an offer. Sizes are judged before any is read.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Repository } from "../git/git.ts";
import { objectsBrought } from "../git/history.ts";
import { type Difference, diffTrees, isRegular, lookUp, readBlobs } from "../git/objects.ts";
import { dirtyPaths, statOf } from "../git/worktree.ts";
import { limitsExceeded, type Offer } from "../ledger/offer.ts";
import type { State } from "../ledger/state.ts";
import { CHECKPOINT, claimedSize, fromRoot, isInLedger, LEDGER, underLedger } from "../store/log-files.ts";
import type { Result } from "./results.ts";

export type OfferHeader = Pick<Offer, "source" | "authority" | "base">;
type Offered = Offer["changes"][number];

/**
 * The log's size that a commit's checkpoint claims. Anyone may have made the commit, so it is capped at the real size.
 */
export function sizeAt(repository: Repository, state: State, commit: string): number {
  return sizesAt(repository, state, [commit])[0] as number;
}

export function sizesAt(repository: Repository, state: State, commits: readonly string[]): number[] {
  const distinct = [...new Set(commits)];
  const signedNotes = readBlobs(
    repository,
    distinct.map((commit) => `${commit}:${fromRoot(CHECKPOINT)}`),
  );
  return commits.map((commit) => Math.min(state.size, claimedSize(signedNotes[distinct.indexOf(commit)]) || 1));
}

/**
 * `history` holds the files that only the commits in between have. They count towards the limits, since a merge keeps
 * them.
 */
export function offerOfCommits(
  repository: Repository,
  state: State,
  header: OfferHeader,
  differences: readonly Difference[],
  history: readonly Offered[] = [],
): Offer | Result {
  const inside = differences.filter(({ path }) => isInLedger(path));
  const oids = inside.flatMap(({ after }) => (after && isRegular(after) ? after.oid : []));
  const sizes = new Map(lookUp(repository, oids).map((blob) => [blob?.oid, blob?.size]));
  const changes = inside.map(({ path, after }): Offered => {
    const type = !after ? "removed" : isRegular(after) ? "file" : "irregular";
    return { path: underLedger(path), type, size: sizes.get(after?.oid) ?? 0 };
  });
  const outside = differences.filter(({ path }) => !isInLedger(path)).map(({ path }) => path);
  const offer = { ...header, changes, outside };
  const excess = limitsExceeded(state, { ...offer, changes: [...changes, ...history] });
  if (excess.length > 0) return tooLarge(header, excess);

  const blobs = readBlobs(repository, oids).values();
  return {
    ...offer,
    changes: changes.map((change) => (change.type === "file" ? { ...change, bytes: blobs.next().value } : change)),
  };
}

/** The files in a branch's earlier commits that its last one no longer has. */
export function historyOf(repository: Repository, tip: string, fork: string, final: readonly Difference[]): Offered[] {
  const kept = new Set(final.map(({ after }) => after?.oid));
  return objectsBrought(repository, tip, fork)
    .filter(({ oid, type }) => type === "blob" && !kept.has(oid))
    .map(({ path, size }) => ({ path: isInLedger(path) ? underLedger(path) : `../${path}`, type: "file", size }));
}

/** What is on disk under `ledger/` and not in the commit `fork`, whether it is committed, staged or neither. */
export function offerOfWorkingTree(
  repository: Repository,
  state: State,
  header: OfferHeader,
  { fork, head }: { fork: string; head: string },
): Offer | Result {
  const committed = fork === head ? [] : diffTrees(repository, fork, head, LEDGER).map(({ path }) => path);
  const dirty = dirtyPaths(repository, LEDGER);
  const paths = [...new Set([...committed, ...dirty.map(({ path }) => path)])].filter(isInLedger).sort();
  const sized = paths.map((path): Offered => {
    const stats = statOf(join(repository.root, path));
    const type = !stats ? "removed" : stats.isFile() ? "file" : "irregular";
    return { path: underLedger(path), type, size: stats?.isFile() ? stats.size : 0 };
  });
  const excess = limitsExceeded(state, { ...header, changes: sized });
  if (excess.length > 0) return tooLarge(header, excess);

  const tracked = [...committed, ...dirty.flatMap(({ path, isUntracked }) => (isUntracked ? [] : path))];
  const before = blobsAt(repository, fork, [...new Set(tracked)].filter(isInLedger));
  const changes = sized.flatMap((change) => {
    const old = before.get(fromRoot(change.path));
    if (change.type !== "file") return change.type === "removed" && !old ? [] : change;
    const bytes = readFileSync(join(repository.root, fromRoot(change.path)));
    return old?.equals(bytes) ? [] : { ...change, size: bytes.length, bytes };
  });
  return { ...header, changes, outside: [] };
}

function blobsAt(repository: Repository, commit: string, paths: readonly string[]): Map<string, Buffer | undefined> {
  const blobs = readBlobs(
    repository,
    paths.map((path) => `${commit}:${path}`),
  );
  return new Map(paths.map((path, index) => [path, blobs[index]]));
}

function tooLarge({ source }: OfferHeader, diagnostics: Diagnostic[]): Result {
  return { source, result: "refused", ids: [], diagnostics };
}

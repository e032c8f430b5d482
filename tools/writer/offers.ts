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

export type Heading = Pick<Offer, "source" | "authority" | "base">;
type Offered = Offer["changes"][number];

/** The log's size in a commit that anyone may have made, and so never more than the true log's. */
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

/** `history` is what the commits in between bring besides, which a merge would keep for ever. */
export function offerOfCommits(
  repository: Repository,
  state: State,
  heading: Heading,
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
  const offer = { ...heading, changes, outside };
  const excess = limitsExceeded(state, { ...offer, changes: [...changes, ...history] });
  if (excess.length > 0) return tooLarge(heading, excess);

  const blobs = readBlobs(repository, oids).values();
  return {
    ...offer,
    changes: changes.map((change) => (change.type === "file" ? { ...change, bytes: blobs.next().value } : change)),
  };
}

/** The files in a branch's earlier commits that its last one no longer has. */
export function historyOf(repository: Repository, tip: string, base: string, final: readonly Difference[]): Offered[] {
  const kept = new Set(final.map(({ after }) => after?.oid));
  return objectsBrought(repository, tip, base)
    .filter(({ oid, type }) => type === "blob" && !kept.has(oid))
    .map(({ path, size }) => ({ path: isInLedger(path) ? underLedger(path) : `../${path}`, type: "file", size }));
}

/** What is on disk under `ledger/` and not in the commit `base`, whether it is committed, staged or neither. */
export function offerOfWorkingTree(
  repository: Repository,
  state: State,
  heading: Heading,
  { base, head }: { base: string; head: string },
): Offer | Result {
  const committed = base === head ? [] : diffTrees(repository, base, head, LEDGER).map(({ path }) => path);
  const paths = [...new Set([...committed, ...dirtyPaths(repository, LEDGER)])].filter(isInLedger).sort();
  const sized = paths.map((path): Offered => {
    const stats = statOf(join(repository.root, path));
    const type = !stats ? "removed" : stats.isFile() ? "file" : "irregular";
    return { path: underLedger(path), type, size: stats?.isFile() ? stats.size : 0 };
  });
  const excess = limitsExceeded(state, { ...heading, changes: sized });
  if (excess.length > 0) return tooLarge(heading, excess);

  // Git is asked by lines, and no commit of the reducer's has a path with a line feed.
  const before = readBlobs(
    repository,
    paths.map((path) => `${base}:${path.replaceAll("\n", "\\n")}`),
  );
  const changes = sized.flatMap((change, index) => {
    if (change.type !== "file") return change.type === "removed" && !before[index] ? [] : change;
    const bytes = readFileSync(join(repository.root, fromRoot(change.path)));
    return before[index]?.equals(bytes) ? [] : { ...change, size: bytes.length, bytes };
  });
  return { ...heading, changes, outside: [] };
}

function tooLarge({ source }: Heading, diagnostics: Diagnostic[]): Result {
  return { source, result: "refused", ids: [], diagnostics };
}

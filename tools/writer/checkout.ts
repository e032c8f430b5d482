import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repository } from "../git/git.ts";
import { mergeBase, resolveCommit, swapRef } from "../git/history.ts";
import { type Difference, diffTrees, FILE_MODE, type Leaf, lookUp, readBlobs } from "../git/objects.ts";
import { blobsOnDisk, checkOut, removeFile, stage, stagedBlobs, statOf } from "../git/worktree.ts";
import { sha256Hex } from "../log/digest.ts";

/** The working tree's files that landed: the SHA-256 of each as it was read, or null for a removal, by path. */
export type Consumed = Record<string, string | null>;

/** How one worktree follows a landing. It is plain data, so that the journal can hold it. */
export interface Move {
  worktree: Repository;
  /** The ref that it has checked out. */
  ref: string;
  from: string | undefined;
  /** Where the ref goes. It is `from` when the worktree stays behind. */
  to: string;
  /** The paths to set in the index and on disk. */
  paths: Difference[];
  consumed: Consumed;
}

/** The move to `to`, and the paths at which it would overwrite the user's own work. Finding those takes two processes. */
export function planMove(
  { worktree, ref, from, consumed }: Omit<Move, "to" | "paths">,
  to: string,
): { move: Move; inTheWay(): string[] } {
  const changed = diffTrees(worktree, from, to);
  const known = new Set(changed.map(({ path }) => path));
  const rest = Object.keys(consumed).filter((path) => !known.has(path));
  const move = { worktree, ref, from, to, consumed, paths: [...changed, ...pathsAt(worktree, to, rest)] };
  const inTheWay = (): string[] => {
    const staged = from ? stagedBlobs(worktree, from) : new Map<string, string | undefined>();
    const inIndex = changed.filter(
      ({ path, after }) => staged.has(path) && staged.get(path) !== after?.oid && !Object.hasOwn(consumed, path),
    );
    return [...new Set([...inIndex, ...editedOnDisk(move)].map(({ path }) => path))];
  };
  return { move, inTheWay };
}

/**
 * For a worktree that cannot move to the new commit: the files that landed are reset, so that they never land twice.
 */
export function planStay({ worktree, ref, from, consumed }: Omit<Move, "to" | "paths">, head: string): Move[] {
  const base = from && mergeBase(worktree, from, [head]);
  if (!from || !base) return [];
  return [{ worktree, ref, from, to: from, consumed, paths: pathsAt(worktree, base, Object.keys(consumed)) }];
}

function pathsAt(worktree: Repository, commit: string, paths: string[]): Difference[] {
  const found = lookUp(
    worktree,
    paths.map((path) => `${commit}:${path}`),
  );
  return paths.map((path, index) => ({ path, after: found[index] && { mode: FILE_MODE, oid: found[index].oid } }));
}

/** Moves the ref, then the index, then the files. A file that the user has edited is left as it is. */
export function makeMove(move: Move, { resumed = false } = {}): void {
  const { worktree, ref, from, to } = move;
  const isThere = (): boolean => resolveCommit(worktree, ref) === to;
  const arrived = from === to || isThere() || swapRef(worktree, ref, to, from) || isThere();
  if (!arrived) return;
  const edited = editedOnDisk(move).filter((difference) => !(resumed && isHalfWritten(worktree, difference)));
  const kept = new Set(edited.map(({ path }) => path));
  const free = move.paths.filter(({ path }) => !kept.has(path));
  stage(worktree, new Map(move.paths.map(({ path, after }) => [path, after])), to.length);
  checkOut(
    worktree,
    free.filter(({ after }) => after).map(({ path }) => path),
  );
  for (const { path } of free.filter(({ after }) => !after)) removeFile(worktree, path);
}

/** The move's paths that hold something which is in neither commit and did not land. */
function editedOnDisk({ worktree, paths, consumed }: Move): Difference[] {
  const moved = new Set(paths.map(({ path }) => path));
  const blobs = blobsOnDisk(worktree, [...moved]);
  return paths.filter(({ path, before, after }) => {
    const file = join(worktree.root, path);
    const blob = blobs.get(path);
    if (blob === undefined) return after !== undefined && isObstructed(worktree, path, after, moved);
    if (blob === before?.oid || blob === after?.oid) return false;
    return !consumed[path] || consumed[path] !== sha256Hex(readFileSync(file));
  });
}

/** Whether a folder of the user's stands where a file must go, or a file where a folder must. */
function isObstructed({ root }: Repository, path: string, after: Leaf, moved: ReadonlySet<string>): boolean {
  const isSubmodule = after.mode === "160000";
  if (existsSync(join(root, path))) return !isSubmodule;
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    const stats = statOf(join(root, folder));
    if (stats) return !stats.isDirectory() && !moved.has(folder);
  }
  return false;
}

function isHalfWritten(worktree: Repository, { path, after }: Difference): boolean {
  const file = join(worktree.root, path);
  const [whole] = after && statOf(file)?.isFile() ? readBlobs(worktree, [after.oid]) : [];
  if (!whole) return false;
  const written = readFileSync(file);
  return whole.subarray(0, written.length).equals(written);
}

import { lstatSync, readlinkSync, rmdirSync, rmSync, type Stats } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import {
  askGit,
  failure,
  fieldsOf,
  findRepository,
  fromGit,
  fromTop,
  git,
  quoted,
  type Repository,
  tryGit,
} from "./git.ts";
import type { Leaf } from "./objects.ts";
import { branchInHeadFile } from "./ref-files.ts";

/** The ref that is checked out, such as `refs/heads/main`, or undefined for a detached HEAD. */
export function currentRef(repository: Repository): string | undefined {
  return branchInHeadFile(repository) ?? askGit(repository, ["symbolic-ref", "--quiet", "HEAD"]);
}

export function worktreeOn(repository: Repository, ref: string): Repository | undefined {
  const records = git(repository, ["worktree", "list", "--porcelain"]).split("\n\n");
  const lines = records.map((record) => record.split("\n")).find((record) => record.includes(`branch ${ref}`));
  const found = lines?.[0] ? findRepository(lines[0].slice("worktree ".length)) : undefined;
  const { prefix = "" } = repository;
  return found && { ...found, root: resolve(found.root, prefix), prefix };
}

export interface DirtyPath {
  path: string;
  /** Neither the index nor the checked-out commit has it. */
  isUntracked: boolean;
}

/** The paths under a folder that are staged, edited or untracked. Only the folder's own `.gitignore` hides one. */
export function dirtyPaths(repository: Repository, folder: string): DirtyPath[] {
  const options = ["--porcelain=v1", "-z", "--untracked-files=all", "--ignored", "--no-renames"];
  const rows = fieldsOf(git(repository, ["status", ...options, "--", fromTop(repository, folder)])).map((row) => ({
    path: fromGit(repository, row.slice(3).replace(/\/$/, "")),
    isIgnored: row.startsWith("!!"),
    isTracked: !/^[?!]/.test(row),
  }));
  const hidden = ignoredFromWithin(
    repository,
    folder,
    rows.flatMap(({ path, isIgnored }) => (isIgnored ? path : [])),
  );
  // A file whose removal is staged has two rows, and one of them calls it untracked.
  const tracked = new Set(rows.flatMap(({ path, isTracked }) => (isTracked ? path : [])));
  return [...new Set(rows.map(({ path }) => path))]
    .filter((path) => !hidden.has(path))
    .map((path) => ({ path, isUntracked: !tracked.has(path) }));
}

/** Git reads no `.gitignore` inside a folder that is itself ignored, unless it is told that the folder is its worktree. */
function ignoredFromWithin({ root, gitDir }: Repository, folder: string, paths: string[]): Set<string> {
  if (paths.length === 0) return new Set();
  const args = [
    "--no-literal-pathspecs",
    `--git-dir=${gitDir}`,
    "--work-tree=.",
    "check-ignore",
    "--no-index",
    "-z",
    "--stdin",
  ];
  const input = paths.map((path) => `./${posix.relative(folder, path)}\0`).join("");
  const { status, stdout, stderr } = tryGit({ root: join(root, folder) }, args, input);
  if (status !== 0 && status !== 1) throw failure("check-ignore", stderr);
  return new Set(fieldsOf(stdout.toString()).map((path) => posix.join(folder, path)));
}

/** Tracked files whose paths end in this, wherever they lie. */
export function trackedEndingIn(repository: Repository, ending: string): string[] {
  const listing = git(repository, ["--no-literal-pathspecs", "ls-files", "-z", "--", `:(glob)**/${ending}`]);
  return fieldsOf(listing).map((path) => fromGit(repository, path));
}

/** The index's blob at each path where it differs from a commit's. A staged removal is undefined. */
export function stagedBlobs(repository: Repository, commit: string): Map<string, string | undefined> {
  const fields = fieldsOf(git(repository, ["diff-index", "--cached", "-z", "--no-renames", commit, "--"]));
  const staged = new Map<string, string | undefined>();
  for (let index = 0; index < fields.length; index += 2) {
    const [, , , oid, status] = (fields[index] as string).split(" ");
    staged.set(fromGit(repository, fields[index + 1] as string), status === "D" ? undefined : oid);
  }
  return staged;
}

/** What is at a path, without following a link. Nothing is under a path that is itself a file. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
    throw error;
  }
}

/** The id that `git add` would give each of these paths that is a file or a link. */
export function blobsOnDisk(repository: Repository, paths: readonly string[]): Map<string, string> {
  const blobs = new Map<string, string>();
  const files: string[] = [];
  for (const path of paths) {
    const file = join(repository.root, path);
    const stats = statOf(file);
    if (stats?.isFile()) files.push(path);
    if (stats?.isSymbolicLink()) blobs.set(path, git(repository, ["hash-object", "--stdin"], readlinkSync(file)));
  }
  if (files.length === 0) return blobs;
  const input = files.map((path) => `${quoted(fromTop(repository, path))}\n`).join("");
  const oids = git(repository, ["hash-object", "--stdin-paths"], input).split("\n");
  for (const [index, path] of files.entries()) blobs.set(path, oids[index] as string);
  return blobs;
}

/** Sets these paths, and no others, in the index. `oidLength` is that of this repository's object ids. */
export function stage(repository: Repository, leaves: ReadonlyMap<string, Leaf | undefined>, oidLength: number): void {
  const gone = { mode: "0", oid: "0".repeat(oidLength) };
  const rows = [...leaves].map(([path, { mode, oid } = gone]) => `${mode} ${oid}\t${fromTop(repository, path)}\0`);
  if (rows.length > 0) git(repository, ["update-index", "-z", "--index-info"], rows.join(""));
}

/** Copies these paths from the index to the disk. */
export function checkOut(repository: Repository, paths: readonly string[]): void {
  const input = paths.map((path) => `${fromTop(repository, path)}\0`).join("");
  if (input) git(repository, ["checkout-index", "--force", "--index", "-z", "--stdin"], input);
}

/** Removes a file, and the folders that it leaves empty, as git does. */
export function removeFile({ root }: Repository, path: string): void {
  const stats = statOf(join(root, path));
  if (stats && !stats.isDirectory()) rmSync(join(root, path));
  try {
    for (let folder = dirname(path); basename(folder) !== "." && basename(folder) !== ".."; folder = dirname(folder))
      rmdirSync(join(root, folder));
  } catch {
    // Stops at the first folder that is not empty.
  }
}

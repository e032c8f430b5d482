import { lstatSync, readlinkSync, rmdirSync, rmSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { askGit, fieldsOf, findRepository, git, quoted, type Repository } from "./git.ts";
import type { Leaf } from "./objects.ts";

/** The ref that is checked out, such as `refs/heads/main`, or undefined for a detached HEAD. */
export function currentRef(repository: Repository): string | undefined {
  return askGit(repository, ["symbolic-ref", "--quiet", "HEAD"]);
}

export function worktreeOn(repository: Repository, ref: string): Repository | undefined {
  const records = git(repository, ["worktree", "list", "--porcelain"]).split("\n\n");
  const lines = records.map((record) => record.split("\n")).find((record) => record.includes(`branch ${ref}`));
  return lines?.[0] ? findRepository(lines[0].slice("worktree ".length)) : undefined;
}

/** The paths under a folder that are staged, edited or untracked. */
export function dirtyPaths(repository: Repository, folder: string): string[] {
  const args = ["status", "--porcelain=v1", "-z", "--untracked-files=all", "--no-renames", "--", folder];
  return [...new Set(fieldsOf(git(repository, args)).map((row) => row.slice(3).replace(/\/$/, "")))];
}

/** The index's blob at each path where it differs from a commit's. A staged removal is undefined. */
export function stagedBlobs(repository: Repository, commit: string): Map<string, string | undefined> {
  const fields = fieldsOf(git(repository, ["diff-index", "--cached", "-z", "--no-renames", commit, "--"]));
  const staged = new Map<string, string | undefined>();
  for (let index = 0; index < fields.length; index += 2) {
    const [, , , oid, status] = (fields[index] as string).split(" ");
    staged.set(fields[index + 1] as string, status === "D" ? undefined : oid);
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
  const input = files.map((path) => `${quoted(path)}\n`).join("");
  const oids = git(repository, ["hash-object", "--stdin-paths"], input).split("\n");
  for (const [index, path] of files.entries()) blobs.set(path, oids[index] as string);
  return blobs;
}

/** Sets these paths, and no others, in the index. `oidLength` is that of this repository's object ids. */
export function stage(repository: Repository, leaves: ReadonlyMap<string, Leaf | undefined>, oidLength: number): void {
  const gone = { mode: "0", oid: "0".repeat(oidLength) };
  const rows = [...leaves].map(([path, { mode, oid } = gone]) => `${mode} ${oid}\t${path}\0`);
  if (rows.length > 0) git(repository, ["update-index", "-z", "--index-info"], rows.join(""));
}

/** Copies these paths from the index to the disk. */
export function checkOut(repository: Repository, paths: readonly string[]): void {
  const input = paths.map((path) => `${path}\0`).join("");
  if (input) git(repository, ["checkout-index", "--force", "--index", "-z", "--stdin"], input);
}

/** Removes a file, and the folders that it leaves empty, as git does. */
export function removeFile({ root }: Repository, path: string): void {
  const stats = statOf(join(root, path));
  if (stats && !stats.isDirectory()) rmSync(join(root, path));
  try {
    for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) rmdirSync(join(root, folder));
  } catch {
    // Stops at the first folder that is not empty.
  }
}

import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repository } from "../git/git.ts";
import { isAncestor, resolveCommit } from "../git/history.ts";
import { folderOf, upstreamOf } from "../git/upstream.ts";
import { currentRef } from "../git/worktree.ts";
import { privateFolder } from "../store/private-folder.ts";
import { type Move, makeMove } from "./checkout.ts";

/**
 * Written before a landing and removed once the worktrees have followed it, so that the next run can finish after a
 * crash.
 */
export interface Journal {
  /** The landing took place if and only if the ledger's branch, here or upstream, holds this commit. */
  commit: string;
  moves: Move[];
}

const fileOf = (repository: Repository): string => join(privateFolder(repository), "journal.json");

export function writeJournal(repository: Repository, journal: Journal): void {
  writeFileSync(`${fileOf(repository)}.new`, JSON.stringify(journal), { flush: true });
  renameSync(`${fileOf(repository)}.new`, fileOf(repository));
}

export function hasJournal(repository: Repository): boolean {
  return existsSync(fileOf(repository));
}

export function clearJournal(repository: Repository): void {
  rmSync(fileOf(repository), { force: true });
}

/** Finishes the moves of a landing that one of these heads holds, and forgets one that never took place. */
export function replayJournal(repository: Repository, heads: readonly (string | undefined)[]): boolean {
  if (!hasJournal(repository)) return false;
  const { commit, moves }: Journal = JSON.parse(readFileSync(fileOf(repository), "utf8"));
  const landed = heads.some((head) => head && isAncestor(repository, commit, head));
  for (const move of landed ? moves : []) {
    const { worktree, ref, from, to } = move;
    const isAsLeft = existsSync(worktree.root) && (currentRef(worktree) ?? "HEAD") === ref;
    if (isAsLeft && [from, to].includes(resolveCommit(worktree, ref))) makeMove(move, { resumed: true });
  }
  clearJournal(repository);
  return landed;
}

/** Removes the lock files of a git that was killed along with its reducer. A live git lets go of its own in time. */
export async function clearGitLocks(repository: Repository, branch: string, since: number): Promise<void> {
  const moves: Move[] = hasJournal(repository) ? JSON.parse(readFileSync(fileOf(repository), "utf8")).moves : [];
  const upstream = upstreamOf(repository, branch);
  const far = upstream && folderOf(repository, upstream);
  const refs = [`refs/heads/${branch}`, upstream?.tracking ?? [], ...moves.map(({ ref }) => ref), "shallow"].flat();
  const suspects = [
    ...refs.map((name) => join(repository.commonDir, name)),
    ...moves.flatMap(({ worktree }) => [join(worktree.gitDir, "index"), join(worktree.gitDir, "HEAD")]),
    ...(far ? [join(far, upstream.ref), join(far, "HEAD")] : []),
  ].map((file) => `${file}.lock`);
  const timeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const found = suspects.map((file) => ({ file, time: timeOf(file) })).filter(({ time }) => time >= since);
  // A lock file whose time has changed was released and taken again, by a live git.
  const left = (): string[] => found.filter(({ file, time }) => timeOf(file) === time).map(({ file }) => file);
  for (let waited = 0; waited < 2000 && left().length > 0; waited += 50) await sleep(50);
  for (const file of left()) rmSync(file, { force: true });
}

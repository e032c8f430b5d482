import { askGit, fieldsOf, fromGit, fromTop, git, type Repository } from "./git.ts";
import { commitInRefFile } from "./ref-files.ts";

export interface Commit {
  oid: string;
  parents: string[];
  authorEmail: string;
  committerEmail: string;
}

const FORMAT = ["-z", "--no-show-signature", "--no-follow", "--format=%H%n%P%n%ae%n%ce"];

function readCommits(repository: Repository, args: string[]): Commit[] {
  return fieldsOf(git(repository, ["log", ...FORMAT, ...args])).map((record) => {
    const [oid = "", parents = "", authorEmail = "", committerEmail = ""] = record.split("\n");
    return { oid, parents: parents ? parents.split(" ") : [], authorEmail, committerEmail };
  });
}

export function readCommit(repository: Repository, oid: string): Commit {
  return readCommits(repository, ["-1", oid, "--"])[0] as Commit;
}

/** The commits from `tip` back to `bound` along first parents, newest first. With a path, only those that touch it. */
export function firstParents(repository: Repository, tip: string, bound?: string, path?: string): Commit[] {
  return readCommits(repository, [
    "--first-parent",
    bound ? `${bound}..${tip}` : tip,
    "--",
    ...(path ? [fromTop(repository, path)] : []),
  ]);
}

export function resolveCommit(repository: Repository, name: string): string | undefined {
  return (
    commitInRefFile(repository, name) ??
    askGit(repository, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`])
  );
}

/** Where `tip` left the history that `others` make together. */
export function mergeBase(repository: Repository, tip: string, others: readonly string[]): string | undefined {
  return others.includes(tip) ? tip : askGit(repository, ["merge-base", tip, ...others]);
}

/** Those of `tips` that are one commit on top of the history of `others`, with none built on them; and their parents. */
export function loneCommits(
  repository: Repository,
  tips: readonly string[],
  others: readonly string[],
): { commit: string; parent: string }[] {
  const input = [...tips, ...others.map((other) => `^${other}`)].map((name) => `${name}\n`).join("");
  const lines = git(repository, ["rev-list", "--parents", "--stdin"], input).split("\n");
  const rows = lines.map((line) => line.split(" "));
  const brought = new Set(rows.map(([commit]) => commit));
  const builtOn = new Set(rows.flatMap((row) => row.slice(1)));
  return rows.flatMap(([commit = "", parent, ...merged]) =>
    parent && merged.length === 0 && !brought.has(parent) && !builtOn.has(commit) ? { commit, parent } : [],
  );
}

export function isAncestor(repository: Repository, older: string, newer: string): boolean {
  return older === newer || askGit(repository, ["merge-base", "--is-ancestor", older, newer]) !== undefined;
}

/** Every object that a merge of `tip` would bring and `base` lacks, in whichever of its commits. */
export function objectsBrought(
  repository: Repository,
  tip: string,
  base: string,
): { oid: string; type: string; size: number; path: string }[] {
  const listing = git(repository, ["rev-list", "--objects", tip, `^${base}`, "--"]);
  if (!listing) return [];
  const format = "--batch-check=%(objectname) %(objecttype) %(objectsize) %(rest)";
  return git(repository, ["cat-file", format, "--buffer"], `${listing}\n`)
    .split("\n")
    .map((line) => {
      const [oid = "", type = "", size = "", ...words] = line.split(" ");
      return { oid, type, size: Number(size), path: fromGit(repository, words.join(" ")) };
    });
}

/** Compare-and-swap: false if the ref is not at `from`, which is undefined for a ref that must not exist. */
export function swapRef(repository: Repository, ref: string, to: string, from: string | undefined): boolean {
  try {
    git(repository, ["update-ref", "-m", "gatebook", ref, to, from ?? ""]);
    return true;
  } catch (error) {
    if (resolveCommit(repository, ref) === from) throw error;
    return false;
  }
}

export function setRef(repository: Repository, ref: string, to: string): void {
  git(repository, ["update-ref", ref, to]);
}

export function commitsBrought(repository: Repository, tip: string, base: string): string[] {
  return git(repository, ["rev-list", tip, `^${base}`, "--"])
    .split("\n")
    .filter(Boolean);
}

/** Every path that a commit between `base` and `tip` changes. A merge counts for what none of its parents has. */
export function pathsTouched(repository: Repository, tip: string, base: string): string[] {
  const input = commitsBrought(repository, tip, base).map((commit) => `${commit}\n`);
  const args = ["diff-tree", "--stdin", "-r", "-c", "--root", "-z", "--name-only", "--no-commit-id", "--no-renames"];
  return [...new Set(fieldsOf(git(repository, args, input.join(""))))]
    .filter(Boolean)
    .map((path) => fromGit(repository, path));
}

import { fieldsOf, fromGit, fromTop, git, gitBytes, type Repository } from "./git.ts";

/** What a tree holds at one path. */
export interface Leaf {
  mode: string;
  oid: string;
}

export interface Difference {
  path: string;
  before?: Leaf;
  after?: Leaf;
}

export const FILE_MODE = "100644";

export function isRegular({ mode }: Leaf): boolean {
  return mode.startsWith("100");
}

/** Git reads one name a line, so a line feed is escaped. The reducer never commits such a path. */
function linesOf({ prefix = "" }: Repository, names: readonly string[]): string {
  return names
    .map((name) => `${name.replace(/^[^:]+:/, (commit) => commit + prefix).replaceAll("\n", "\\n")}\n`)
    .join("");
}

/** The contents of many blobs from one process. A name is an object id or `commit:path`; a missing one is undefined. */
export function readBlobs(repository: Repository, names: readonly string[]): (Buffer | undefined)[] {
  if (names.length === 0) return [];
  const output = gitBytes(repository, ["cat-file", "--batch", "--buffer"], linesOf(repository, names));
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf("\n", offset) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString("latin1", offset, start)) ?? [];
    offset = size === undefined ? start : start + Number(size) + 1;
    return type === "blob" ? output.subarray(start, offset - 1) : undefined;
  });
}

/** The ids and sizes of many objects, none of which is read. */
export function lookUp(
  repository: Repository,
  names: readonly string[],
): ({ oid: string; size: number } | undefined)[] {
  if (names.length === 0) return [];
  const lines = git(repository, ["cat-file", "--batch-check", "--buffer"], linesOf(repository, names)).split("\n");
  return lines.map((line) => {
    const [, oid, size] = /^([0-9a-f]+) \w+ (\d+)$/.exec(line) ?? [];
    return oid === undefined ? undefined : { oid, size: Number(size) };
  });
}

/** Every file under a folder of a commit, by its path. */
export function listTree(repository: Repository, commit: string, folder: string): Map<string, Leaf> {
  const rows = fieldsOf(git(repository, ["ls-tree", "-r", "-z", commit, "--", fromTop(repository, `${folder}/`)]));
  return new Map(
    rows.map((row) => {
      const tab = row.indexOf("\t");
      const [mode = "", , oid = ""] = row.slice(0, tab).split(" ");
      return [fromGit(repository, row.slice(tab + 1)), { mode, oid }];
    }),
  );
}

const DIFF_TREE = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none"];

/** The files that differ between two commits. With no `from`, all of `to` is new. */
export function diffTrees(repository: Repository, from: string | undefined, to: string, folder?: string): Difference[] {
  const start = from ?? git(repository, ["hash-object", "-t", "tree", "--stdin"], "");
  return (
    differencesIn(
      repository,
      git(repository, [...DIFF_TREE, start, to, "--", ...(folder ? [fromTop(repository, folder)] : [])]),
    )[0] ?? []
  );
}

/** How each of these commits differs from its one parent, from one process. */
export function diffCommits(repository: Repository, commits: readonly string[]): Difference[][] {
  return differencesIn(
    repository,
    git(repository, [...DIFF_TREE, "--stdin", "--always"], linesOf(repository, commits)),
  ).slice(1);
}

/** Git's raw format has two fields for a file. A commit's id stands alone, and begins a new list. */
function differencesIn(repository: Repository, output: string): Difference[][] {
  const lists: Difference[][] = [[]];
  const fields = fieldsOf(output).values();
  for (const field of fields) {
    if (field.startsWith(":")) {
      const [modeBefore, modeAfter, oidBefore, oidAfter] = field.slice(1).split(" ");
      const path = fromGit(repository, fields.next().value as string);
      lists.at(-1)?.push({ path, before: leafOf(modeBefore, oidBefore), after: leafOf(modeAfter, oidAfter) });
    } else lists.push([]);
  }
  return lists;
}

function leafOf(mode = "", oid = ""): Leaf | undefined {
  return mode === "000000" ? undefined : { mode, oid };
}

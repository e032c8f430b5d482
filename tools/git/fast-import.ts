import { fromTop, git, quoted, REDUCER_EMAIL, type Repository } from "./git.ts";
import { FILE_MODE, type Leaf } from "./objects.ts";

/** A path's next content: bytes, an object that git already has, or null for a removal. */
export type Content = Uint8Array | Leaf | null;

export interface NewCommit {
  message: string;
  /** Milliseconds since 1970. */
  time: number;
  /** As `Name <address>`, if it is not the reducer. */
  author?: string;
  /** A second parent. Its tree is not merged: `files` says all that changes. */
  merges?: string;
  /** By path from the repository's root, applied in order. */
  files: ReadonlyMap<string, Content>;
}

/** fast-import wants a branch to work on. It is reset before the end, so it never exists. */
const SCRATCH = "refs/gatebook/import";

/** Writes a chain of commits on top of `parent` with one process, moves no ref, and gives the last one's id. */
export function writeCommits(
  repository: Repository,
  parent: string | undefined,
  commits: readonly NewCommit[],
): string {
  const stream = [
    "feature done\n",
    ...commits.flatMap((commit, index) => commandsOf(repository, commit, index === 0 ? parent : undefined)),
    `get-mark :1\nreset ${SCRATCH}\n\ndone\n`,
  ];
  const input = Buffer.concat(stream.map((part) => (typeof part === "string" ? Buffer.from(part) : part)));
  return git(repository, ["fast-import", "--quiet"], input);
}

function commandsOf(
  repository: Repository,
  { message, time, author, merges, files }: NewCommit,
  parent: string | undefined,
): (string | Uint8Array)[] {
  const seconds = Math.max(0, Math.floor(time / 1000));
  return [
    `commit ${SCRATCH}\nmark :1\ncommitter ${author ?? `Gatebook <${REDUCER_EMAIL}>`} ${seconds} +0000\n`,
    ...dataOf(Buffer.from(`${message.trimEnd()}\n`)),
    parent ? `from ${parent}\n` : "",
    merges ? `merge ${merges}\n` : "",
    ...[...files].flatMap(([given, content]) => {
      const path = fromTop(repository, given);
      if (content === null) return [`D ${quoted(path)}\n`];
      if (content instanceof Uint8Array) return [`M ${FILE_MODE} inline ${quoted(path)}\n`, ...dataOf(content)];
      return [`M ${content.mode} ${content.oid} ${quoted(path)}\n`];
    }),
    "\n",
  ];
}

function dataOf(bytes: Uint8Array): (string | Uint8Array)[] {
  return [`data ${bytes.length}\n`, bytes, "\n"];
}

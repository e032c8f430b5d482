import { spawnSync } from "node:child_process";
import { existsSync, statfsSync } from "node:fs";
import { posix, resolve } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { diskFull, isDiskFull } from "../core/disk-full.ts";
import { findProgram } from "../system/programs.ts";

/** One worktree of the user's repository. */
export interface Repository {
  /** The folder that paths are relative to, here and in every function of this folder. */
  root: string;
  /** Where `root` lies in the worktree, such as `research/`. Missing at its top. */
  prefix?: string;
  /** This worktree's own git folder, which holds its index. */
  gitDir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
}

export interface GitResult {
  status: number | null;
  stdout: Buffer;
  stderr: string;
}

export const REDUCER_EMAIL = "reducer@gatebook.invalid";

/** Given only a name, Windows would start a git.exe that a worker had left in its copy. */
const GIT = (process.platform === "win32" && findProgram("git")) || "git";

const SETTINGS = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"].flatMap(
  (setting) => ["-c", setting],
);

/** The ledger key, and what a git hook that calls Gatebook would use to point git at another index or repository. */
const WITHHELD = /^(GATEBOOK_KEY|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|\w+_PATHSPECS))$/;

function environment(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name))),
    LC_ALL: "C",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_OPTIONAL_LOCKS: "0",
    // Only for the reflog, which would otherwise look the user up. Commits carry their own committer.
    GIT_COMMITTER_NAME: "Gatebook",
    GIT_COMMITTER_EMAIL: REDUCER_EMAIL,
  };
}

/** The same worktree, with paths counted from its top. */
export function topOf<R extends Pick<Repository, "root" | "prefix">>(repository: R): R {
  const { root, prefix } = repository;
  return prefix
    ? { ...repository, root: resolve(root, posix.relative(`/${prefix}`, "/")), prefix: undefined }
    : repository;
}

/** A path as git spells it. */
export function fromTop({ prefix }: Repository, path: string): string {
  return prefix ? posix.join(prefix, path) : path;
}

/** A path that git has printed. One outside `root` starts with `../`. */
export function fromGit({ prefix }: Repository, path: string): string {
  return prefix && path ? posix.relative(`/${prefix}`, `/${path}`) : path;
}

/** Runs git at the worktree's top, with no hook and in no locale, and leaves the exit status to the caller. */
export function tryGit(repository: Pick<Repository, "root">, args: string[], input?: string | Uint8Array): GitResult {
  const { root } = topOf(repository);
  const { pid, status, stdout, stderr, error } = spawnSync(GIT, [...SETTINGS, ...args], {
    cwd: root,
    env: environment(),
    input,
    windowsHide: true,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error && !pid) {
    throw new GatebookError({
      rule: "git-missing",
      message: `git could not be started in ${root}: ${error.message}.`,
      mend: "Install git 2.31 or later, and put it on the PATH.",
    });
  }
  return { status, stdout, stderr: stderr.toString().trim() };
}

export function gitBytes(repository: Pick<Repository, "root">, args: string[], input?: string | Uint8Array): Buffer {
  const { status, stdout, stderr } = tryGit(repository, args, input);
  if (status === 0) return stdout;
  // Some of git's commands say only that they could not write.
  if (statfsSync(repository.root).bavail === 0) throw diskFull(`git ${args[0]}: ${stderr}`);
  throw failure(args[0], stderr);
}

export function failure(command: string | undefined, stderr: string): GatebookError {
  if (isDiskFull(stderr)) return diskFull(`git ${command}: ${stderr}`);
  return new GatebookError({
    rule: "git-failed",
    message: `git ${command} failed: ${stderr || "it was stopped"}`,
    mend: "Mend what git reports, and run the command again. Nothing is lost.",
  });
}

export function git(repository: Pick<Repository, "root">, args: string[], input?: string | Uint8Array): string {
  return gitBytes(repository, args, input).toString().replace(/\n$/, "");
}

/** Undefined if git fails, which is how commands such as `config` and `merge-base` answer "none". */
export function askGit(repository: Pick<Repository, "root">, args: string[]): string | undefined {
  const { status, stdout } = tryGit(repository, args);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

/** The fields of output that was asked for with `-z`. */
export function fieldsOf(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

/** A path in git's C-style quotes, for input that is read by lines. */
export function quoted(path: string): string {
  return `"${path.replace(/["\\]|[^ -\uffff]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}

export function findRepository(folder: string): Repository | undefined {
  if (!existsSync(folder)) return undefined;
  const args = ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"];
  const { status, stdout, stderr } = tryGit({ root: folder }, args);
  if (status !== 0 && stderr.includes("not a git repository")) return undefined;
  if (status !== 0) throw failure("rev-parse", stderr);
  const [root = "", gitDir = "", commonDir = ""] = stdout.toString().split("\n");
  return { root, gitDir, commonDir };
}

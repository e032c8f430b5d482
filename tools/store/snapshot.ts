/**
 * The snapshot spares a command from folding the whole log. It is up to three layers, which end at the last multiples of
 * 16,384, 512 and 16 entries, so the large ones are seldom made.
 *
 * A layer's file is named by a digest of the build and of the log's bytes up to its end. So nothing is ever out of date:
 * after a reset, an edit or an upgrade, a command asks for another name. The files are kept inside `.git`, which neither
 * a commit nor a worker can write to.
 */
import fs from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { sha256Hex } from "../log/digest.ts";
import { damagedLog } from "./entries.ts";
import type { Span } from "./layer.ts";
import { digestsOf, type Stamps, stampsOnDisk } from "./log-digests.ts";
import { ENTRIES_PER_FILE, fileStart, logFileOf, type ReadFiles, readLines } from "./log-files.ts";

const STEPS = [16_384, 512, 16];
/** The working tree and the ledger's branch may have different logs, and both are read. */
const KEPT_OF_EACH_STEP = 2;
const FOLDER = "gatebook-snapshot";
/** Read as the code loads, since a process may outlive its files. */
const BUILD = textOf(new URL("../../dist/bin/build-id", import.meta.url));

export class Snapshot {
  constructor(
    readonly folder: string,
    private readonly stamps: () => Stamps,
    /** False for `check`, which promises to write nothing. It folds what the saved layers lack. */
    private readonly saves: boolean,
  ) {}

  /**
   * The spans of a log's layers, and a `read` that gives its files only as they were when the spans were named. Nothing
   * for a log that has no layers or lacks a file.
   */
  planFor(read: ReadFiles, size: number): { spans: Span[]; read: ReadFiles } | undefined {
    if (!BUILD || size < Math.min(...STEPS)) return undefined;
    const digests = this.digests(read, size);
    const lastPath = logFileOf(size);
    const [last] = digests && size > fileStart(size) ? read([lastPath]) : [];
    const lastLines = readLines(() => [last], size, fileStart(size));
    if (!digests || "fault" in lastLines) return undefined;

    const unchanged: ReadFiles = (paths) => {
      const found = read(paths.filter((path) => path !== lastPath));
      return paths.map((path, index) => {
        const bytes = found[index];
        return path === lastPath ? last : bytes && sha256Hex(bytes) === digests.get(path) ? bytes : undefined;
      });
    };
    const spans = STEPS.flatMap((step, level): Span | [] => {
      const [from, to] = [level ? size - (size % (STEPS[level - 1] as number)) : 0, size - (size % step)];
      if (from === to) return [];
      const wholeFiles = [...digests.values()].slice(0, Math.floor(to / ENTRIES_PER_FILE));
      const name = sha256Hex([BUILD, ...wholeFiles, ...lastLines.slice(0, to % ENTRIES_PER_FILE)].join("\n"));
      const linesOfSpan = (): string[] => {
        const lines = readLines(unchanged, to, from);
        if ("fault" in lines) throw damagedLog("it was changed while it was being read");
        return lines;
      };
      return { from, to, file: join(this.folder, `${step}-${name}`), readLines: linesOfSpan };
    });
    return { spans, read: unchanged };
  }

  /** The SHA-256 of each full file of a log, by its path. Nothing if one is missing. */
  digests(read: ReadFiles, size: number): Map<string, string> | undefined {
    return size < ENTRIES_PER_FILE ? new Map() : digestsOf(this.folder, this.stamps(), read, size, this.saves);
  }

  /** Removes the oldest layers of these spans' steps. False if the folder cannot be written to. */
  makeRoomFor(spans: readonly Span[]): boolean {
    if (!this.saves) return false;
    try {
      fs.mkdirSync(this.folder, { recursive: true });
      fs.accessSync(this.folder, fs.constants.W_OK);
      const files = fs
        .readdirSync(this.folder)
        .filter((name) => /^\d+-[0-9a-f]{64}/.test(name))
        .map((name) => join(this.folder, name));
      const timeOf = (file: string): number => fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      for (const { file } of spans) {
        const rivals = files.filter((other) => other.startsWith(file.slice(0, file.lastIndexOf("-") + 1)));
        for (const old of rivals.sort((a, b) => timeOf(b) - timeOf(a)).slice(KEPT_OF_EACH_STEP - 1))
          fs.rmSync(old, { force: true });
      }
      return true;
    } catch {
      return false;
    }
  }
}

/** For the log in the working tree. Nothing outside a repository. */
export function snapshotOfDisk(root: string, { saves = true } = {}): Snapshot | undefined {
  const folder = snapshotFolder(root);
  return folder ? new Snapshot(folder, () => stampsOnDisk(root), saves) : undefined;
}

/** Found without starting git, which a reader may not have. Each worktree has its own, and so has each ledger in it. */
export function snapshotFolder(root: string): string | undefined {
  for (let top = root; ; top = dirname(top)) {
    const dotGit = join(top, ".git");
    const stats = fs.lstatSync(dotGit, { throwIfNoEntry: false });
    if (stats) {
      const linked = stats.isFile() ? /^gitdir: (.+)/.exec(textOf(dotGit) ?? "")?.[1] : undefined;
      const gitDir = resolve(top, linked ?? ".git");
      const suffix = top === root ? "" : `-${sha256Hex(relative(top, root)).slice(0, 12)}`;
      return fs.existsSync(join(gitDir, "HEAD")) ? join(gitDir, FOLDER + suffix) : undefined;
    }
    if (dirname(top) === top) return undefined;
  }
}

function textOf(file: string | URL): string | undefined {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

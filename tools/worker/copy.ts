// A scratch copy as a worker's tools see it. The worker may change any file in it at any time, so what the tools obey
// is read once, from the runner's own manifest, and the log counts only if it is the one that was given.
import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, resolve } from "node:path";
import { wrongCall } from "../core/diagnostic.ts";
import { own } from "../core/json.ts";
import { forkOf } from "../core/state.ts";
import { readJson } from "../engines/watch.ts";
import { placeOf } from "../ledger/write-set.ts";
import { findCopy, MANIFEST_FILE } from "../runner/find-copy.ts";
import { copyOf, JOB_FILE, type Job } from "../runner/jobs.ts";
import { digestOf, type Manifest, PACK_FILE, THROWN_AWAY } from "../runner/scratch.ts";
import { listConfined, readConfined, removeConfined, writeConfined } from "../store/confined.ts";
import { fromRoot, LEDGER } from "../store/log-files.ts";
import { type Ledger, ledgerIn } from "../store/open.ts";
import { pathFrom } from "../system/paths.ts";

const MIB = 2 ** 20;
const OWNERS_PLACES = ["policy", "person", "brief", "library", "housekeeping"];

export class Copy {
  readonly #log: Map<string, Buffer | undefined>;
  #folded: Ledger | undefined;

  private constructor(
    readonly root: string,
    readonly manifest: Manifest,
  ) {
    const paths = Object.keys(manifest.given).filter(isLog);
    this.#log = new Map(paths.map((path) => [path, this.#asGiven(path)]));
  }

  /** The copy that a folder lies in, if it lies in one. */
  static around(dir: string): Copy | undefined {
    for (let folder = resolve(dir); dirname(folder) !== folder; folder = dirname(folder)) {
      const manifest = runnersManifest(folder);
      if (manifest) return new Copy(realpathSync(folder), manifest);
    }
    // `pack --out` made it, and it has no runner.
    const root = findCopy(dir);
    return root ? new Copy(realpathSync(root), manifestIn(root)) : undefined;
  }

  /** A fresh state each time, since a dry run adds to it. */
  ledger(): Ledger {
    if (this.manifest.blind)
      throw wrongCall("This copy has no log, so that your reading is your own.", "Work from its files alone.");
    if ([...this.#log.values()].includes(undefined))
      throw wrongCall("The log in this copy has been changed.", "Work in such a copy is refused. Stop here.");
    // These tools run outside the worker's sandbox, so they never read the snapshot in its copy.
    this.#folded ??= ledgerIn(this.root, (paths) =>
      paths.map((path) => (isLog(path) ? this.#log.get(path) : this.filed(path))),
    );
    return { ...this.#folded, state: forkOf(this.#folded.state) };
  }

  /** By its path under `ledger/`. */
  filed(path: string): Buffer | undefined {
    return readConfined(this.root, fromRoot(path));
  }

  /** From the root, however a model spelt it: records name files from `ledger/` on, and so may it. */
  pathOf(typed: string): string {
    const inside = isAbsolute(typed) ? pathFrom(this.root, typed) : typed;
    const path = posix.normalize(inside || ".").replace(/\/$/, "");
    if (path === ".") return "";
    if (path.split("/").some((part) => part === "" || part.startsWith(".")) || /[\\\p{Cc}]/u.test(path))
      throw wrongCall(
        `${typed} is hidden, or outside your copy.`,
        `Name a path under ${LEDGER}/ or ${THROWN_AWAY}/, such as ${fromRoot(this.manifest.record.path)}.`,
      );
    return [LEDGER, THROWN_AWAY, PACK_FILE].includes(path.split("/")[0] ?? "") ? path : fromRoot(path);
  }

  list(typed = ""): { path: string; size: number }[] {
    return listConfined(this.root, this.pathOf(typed));
  }

  read(typed: string): Buffer {
    const bytes = readConfined(this.root, this.pathOf(typed));
    if (!bytes) throw wrongCall(`There is no plain file ${typed}.`, "`list_files` shows what there is.");
    return bytes;
  }

  /** Gives the path from the root. */
  write(typed: string, content: string | Uint8Array): string {
    const { evidenceMiB } = this.manifest.limits;
    if (Buffer.byteLength(content) > evidenceMiB * MIB)
      throw wrongCall(`A file may hold ${evidenceMiB} MiB.`, "Write less.");
    return this.#change(typed, (path) => writeConfined(this.root, path, content));
  }

  remove(typed: string): string {
    return this.#change(typed, (path) => {
      if (own(this.manifest.given, underLedger(path)))
        throw wrongCall(`${path} has landed, and cannot be removed.`, "Give its new text.");
      removeConfined(this.root, path);
    });
  }

  #change(typed: string, change: (path: string) => void): string {
    const path = this.pathOf(typed);
    if (!path.startsWith(`${THROWN_AWAY}/`)) this.#demandWritable(path);
    try {
      change(path);
      return path;
    } catch (error) {
      const { code, name } = error as NodeJS.ErrnoException;
      if (!code || name === "GatebookError") throw error;
      throw wrongCall(`${path} could not be changed (${code}).`, "Name a plain file, with no link on its way.");
    }
  }

  /** A change that would have all the work refused, and that the worker could not take back, is not made. */
  #demandWritable(path: string): void {
    const filed = underLedger(path);
    const place = placeOf(filed);
    const mend = `Write what your task lists, and your notes under ${THROWN_AWAY}/.`;
    if (place.kind === "forbidden") throw wrongCall(`${path} cannot be written: ${place.problem.message}.`, mend);
    const hasLanded = own(this.manifest.given, filed) && !this.manifest.writes.includes(filed);
    if (hasLanded || OWNERS_PLACES.includes(place.kind)) throw wrongCall(`${path} is not yours to change.`, mend);
  }

  #asGiven(path: string): Buffer | undefined {
    const bytes = this.filed(path);
    return bytes && digestOf(bytes) === this.manifest.given[path]?.sha256 ? bytes : undefined;
  }
}

export function underLedger(path: string): string {
  return path.startsWith(`${LEDGER}/`) ? path.slice(LEDGER.length + 1) : path;
}

function isLog(path: string): boolean {
  return path.startsWith("log/");
}

/** It lies beside the copy, where a sandboxed worker cannot write. */
function runnersManifest(root: string): Manifest | undefined {
  if (!/^copy-\d+$/.test(basename(root))) return undefined;
  const job = readJson<Job>(join(dirname(root), JOB_FILE));
  return job?.begun && basename(copyOf(job, job.begun.leg)) === basename(root) ? job.begun.manifest : undefined;
}

function manifestIn(root: string): Manifest {
  try {
    const manifest: Manifest = JSON.parse(String(readConfined(root, MANIFEST_FILE)));
    if (manifest.record && manifest.policy) return manifest;
  } catch {
    // It is reported below, like one that lacks a field.
  }
  throw wrongCall(`${MANIFEST_FILE} has been changed, so this copy cannot be worked in.`, "Make the copy again.");
}

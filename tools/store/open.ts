// Reading a ledger needs only its log: no git, no key, and no parser of Markdown or YAML.

import { constants, copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { findRepository } from "../git/git.ts";
import { trackedEndingIn } from "../git/worktree.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { damagedLog } from "./entries.ts";
import { Log } from "./log.ts";
import { CHECKPOINT, claimedSize, fromRoot, LEDGER, type ReadFiles } from "./log-files.ts";
import { type Snapshot, snapshotFolder, snapshotOfDisk } from "./snapshot.ts";

export interface Ledger {
  /** The folder that holds `ledger/`. */
  root: string;
  /** The whole log, which is read when this is first used. */
  entries: LedgerEntry[];
  state: State;
  /** The bytes on disk of a file under `ledger/`. */
  read(path: string): Buffer | undefined;
}

/** The ledger that `dir` lies in, as its files stand on disk. No signature is checked: that is `verify`'s job. */
export function openLedger(dir = "."): Ledger {
  const root = findRoot(dir);
  return ledgerIn(root, filesOnDisk(root), snapshotOfDisk(root));
}

/** Without a snapshot it folds the whole log. */
export function ledgerIn(root: string, read: ReadFiles, snapshot?: Snapshot): Ledger {
  const log = logIn(read, snapshot);
  return ledgerOf(root, log, log.fold(), (path) => read([path])[0]);
}

/** Gives a scratch copy the layers of the ledger that it was made from. They are copied, since a link could be written through. */
export function copySnapshot(from: string, to: string): void {
  const [snapshot, folder] = [snapshotOfDisk(from), snapshotFolder(to)];
  if (!snapshot || !folder) return;
  try {
    const log = logIn(filesOnDisk(from), snapshot);
    log.fold();
    mkdirSync(folder, { recursive: true });
    for (const file of log.layerFiles) copyFileSync(file, join(folder, basename(file)), constants.COPYFILE_FICLONE);
  } catch {
    // A reducer was changing the files. The copy makes any layer that it lacks.
  }
}

export function logIn(read: ReadFiles, snapshot?: Snapshot): Log {
  const size = claimedSize(read([CHECKPOINT])[0]);
  const log = size
    ? Log.open(read, size, snapshot)
    : { fault: `${fromRoot(CHECKPOINT)} is missing or is not a checkpoint` };
  if ("fault" in log) throw damagedLog(log.fault);
  return log;
}

export function ledgerOf(root: string, log: Log, state: State, read: Ledger["read"]): Ledger {
  let entries: LedgerEntry[] | undefined;
  // Once the entries have been read, the log and its lines can be let go.
  let unread: Log | undefined = log;
  return {
    root,
    state,
    read,
    get entries() {
      entries ??= unread?.entries() ?? [];
      unread = undefined;
      return entries;
    },
    set entries(given) {
      entries = given;
    },
  };
}

/** The nearest folder, from `dir` up to the top of its repository, that holds a ledger; or else the one in a subfolder. */
export function findRoot(dir: string): string {
  const start = resolve(dir);
  if (!existsSync(start)) throw noLedger(`There is no folder ${start}.`);
  for (let folder = start; ; folder = dirname(folder)) {
    if (holdsLedger(folder)) return folder;
    const below = existsSync(join(folder, ".git")) ? rootsUnder(folder) : undefined;
    if (below?.length === 1) return below[0] as string;
    if (below || dirname(folder) === folder) throw noLedger(`${start} is not in a ledger.`);
  }
}

function holdsLedger(folder: string): boolean {
  return ["log", "ledger.yaml"].some((name) => existsSync(join(folder, LEDGER, name)));
}

function rootsUnder(top: string): string[] {
  const repository = findRepository(top);
  const checkpoints = repository ? trackedEndingIn(repository, fromRoot(CHECKPOINT)) : [];
  return checkpoints.map((path) => resolve(top, path.slice(0, -fromRoot(CHECKPOINT).length))).filter(holdsLedger);
}

export function filesOnDisk(root: string): ReadFiles {
  return (paths) =>
    paths.map((path) => {
      try {
        return readFileSync(join(root, LEDGER, path));
      } catch (error) {
        if (["ENOENT", "ENOTDIR", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
        throw error;
      }
    });
}

export function noLedger(message: string): GatebookError {
  const mend = "Go to a ledger's repository or name it with -C, or make one with `gatebook init --owner <handle>`.";
  return new GatebookError({ rule: "no-ledger", message, mend }, 2);
}

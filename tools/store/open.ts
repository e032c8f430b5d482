// Reading a ledger needs only its log: no git, no key, and no parser of Markdown or YAML.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { FORMAT } from "../core/entry.ts";
import { NEWEST_RULES } from "../core/rule-sets.ts";
import { findRepository } from "../git/git.ts";
import { trackedEndingIn } from "../git/worktree.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { fold } from "../ledger/state.ts";
import { counting } from "../progress/steps.ts";
import { CHECKPOINT, claimedSize, fromRoot, LEDGER, placeOf, type ReadFiles, readLines } from "./log-files.ts";

export interface Ledger {
  /** The folder that holds `ledger/`. */
  root: string;
  entries: LedgerEntry[];
  state: State;
  /** The bytes on disk of a file under `ledger/`. */
  read(path: string): Buffer | undefined;
}

/** The ledger that `dir` lies in, as its files stand on disk. No signature is checked: that is `verify`'s job. */
export function openLedger(dir = "."): Ledger {
  const root = findRoot(dir);
  return ledgerIn(root, filesOnDisk(root));
}

export function ledgerIn(root: string, read: ReadFiles): Ledger {
  const size = claimedSize(read([CHECKPOINT])[0]);
  const lines = size ? readLines(read, size) : { fault: `${fromRoot(CHECKPOINT)} is missing or is not a checkpoint` };
  if ("fault" in lines) throw damagedLog(lines.fault);
  const entries = parseLines(lines);
  return { root, entries, state: stateOf(entries), read: (path) => read([path])[0] };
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

export function parseLines(lines: readonly string[]): LedgerEntry[] {
  return Array.from(counting("Reading the log", lines), (line, seq) => {
    try {
      return JSON.parse(line);
    } catch {
      throw damagedLog(`entry ${seq} is not JSON`, seq);
    }
  });
}

export function stateOf(entries: readonly LedgerEntry[]): State {
  try {
    for (const entry of entries) refuseNewer(entry);
    return fold(counting("Following the log", entries));
  } catch (error) {
    throw error instanceof GatebookError ? error : damagedLog("an entry is not one that Gatebook wrote");
  }
}

export function refuseNewer({ kind, seq, data }: LedgerEntry): void {
  const { format = 0, rules = 0 } = data as { format?: number; rules?: number };
  if ((seq > 0 && kind !== "submission") || (format <= FORMAT && rules <= NEWEST_RULES.number)) return;
  throw new GatebookError({
    rule: "newer-format",
    message: `Entry ${seq} is of format ${format} and rules ${rules}. This Gatebook knows format ${FORMAT} and rules ${NEWEST_RULES.number}.`,
    mend: "Install a newer release of Gatebook.",
    ...placeOf(seq),
  });
}

export function noLedger(message: string): GatebookError {
  const mend = "Go to a ledger's repository or name it with -C, or make one with `gatebook init --owner <handle>`.";
  return new GatebookError({ rule: "no-ledger", message, mend }, 2);
}

export function damagedLog(fault: string, seq?: number): GatebookError {
  return new GatebookError({
    rule: "damaged-log",
    message: `The log is damaged: ${fault}.`,
    mend: "`gatebook verify` names the place. Restore ledger/log/ from a commit or a clone in which it verifies.",
    ...(seq !== undefined && placeOf(seq)),
  });
}

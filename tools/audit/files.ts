// The files on disk against the log: every hash, every view, and nothing besides.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import ignore from "ignore";
import { writtenBy } from "../core/entry.ts";
import { DEFAULT_POLICY } from "../core/generated/default-policy.ts";
import { auditFile, rulesThatDecided } from "../ledger/audit.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { sha256Hex } from "../log/digest.ts";
import { counting } from "../progress/steps.ts";
import { viewsOf } from "../report/views.ts";
import { CHECKPOINT, fromRoot, LEDGER, logFileOf, type ReadFiles } from "../store/log-files.ts";
import { filesInLog } from "../store/mismatches.ts";
import { template } from "../store/templates.ts";
import { headChecks } from "../store/thread-heads.ts";
import { type Flaw, flawInEntry, flawInFile } from "./flaw.ts";

const UNDO_OR_LAND =
  "Undo the change with `git restore`. If it is an edit that is meant, land it with `gatebook reduce`.";

/** A file was within the limits of its day. Those of today do not apply to it. */
const ANY_SIZE = { ...DEFAULT_POLICY.limits, recordKiB: Number.POSITIVE_INFINITY, depth: 256 };

export function checkHashes(read: ReadFiles, entries: readonly LedgerEntry[]): Flaw[] {
  return Array.from(counting("Hashing files", [...filesInLog(entries)]), ([path, { sha256, seq }]) => {
    // The log may be anyone's. It must not make a reader open a file outside the ledger.
    const [bytes] = path.split(/[\\/]/).includes("..") || path.includes("\0") ? [] : read([path]);
    if (bytes && sha256Hex(bytes) === sha256) return [];
    const message = bytes
      ? `its bytes are not those that entry ${seq} recorded`
      : `it is missing, and entry ${seq} recorded it`;
    return { ...flawInFile(path, "file-hash", message, UNDO_OR_LAND), entry: seq };
  }).flat();
}

/** Warnings only: nothing reads a view back, and another release may word it differently. */
function checkViews(read: ReadFiles, views: ReadonlyMap<string, string>): Flaw[] {
  return [...views].flatMap(([path, text]) => {
    const [bytes] = read([path]);
    if (bytes?.equals(Buffer.from(text))) return [];
    const found = bytes?.toString().split("\n") ?? [];
    const line = Math.max(1, text.split("\n").findIndex((expected, index) => expected !== found[index]) + 1);
    const message = bytes ? "this view is not what the log gives" : "this view is missing";
    const mend =
      "Do not rely on it. Undo an edit with `git restore`; the reducer rewrites a view when its subject changes.";
    return { ...flawInFile(path, "view", message, mend), level: "warning", line };
  });
}

export function checkFiles(root: string, read: ReadFiles, entries: readonly LedgerEntry[], state: State): Flaw[] {
  const views = viewsOf(state, entries);
  const heads = headChecks(state);
  const known = new Set([
    ...heads.keys(),
    ...filesInLog(entries).keys(),
    ...views.keys(),
    ...entries.map(({ seq }) => logFileOf(seq)),
    CHECKPOINT,
  ]);
  const litter = ignore().add(template("ledger/gitignore"));
  const strays = walk(join(root, LEDGER)).flatMap(({ path, isFile }) => {
    if (known.has(path))
      return isFile ? [] : flawInFile(path, "stray-file", "this is not a regular file", UNDO_OR_LAND);
    if (path.startsWith("inbox/") || litter.ignores(path)) return [];
    return flawInFile(
      path,
      "stray-file",
      "the log does not know this file",
      "Remove it, or land it with `gatebook reduce`.",
    );
  });
  const unsigned = [...heads].flatMap(([path, holds]) => {
    const [bytes] = read([path]);
    return bytes && holds(bytes)
      ? []
      : flawInFile(
          path,
          "thread-head",
          "this is not the signed head of the thread in the log",
          "Undo the change with `git restore`.",
        );
  });
  return [...unsigned, ...checkHashes(read, entries), ...checkViews(read, views), ...strays];
}

/** Reads and measures again the files that these entries wrote, where no later entry has replaced them. */
export function checkAgainstFiles(
  read: ReadFiles,
  entries: readonly LedgerEntry[],
  chosen: readonly LedgerEntry[],
): Flaw[] {
  const present = filesInLog(entries);
  return Array.from(counting("Reading records", chosen), (entry) => {
    const { path, sha256 } = writtenBy(entry);
    const [bytes] = present.get(path)?.seq === entry.seq && !path.includes("..") ? read([path]) : [];
    const fault =
      bytes && sha256Hex(bytes) === sha256 && auditFile(entry, bytes, ANY_SIZE, rulesThatDecided(entry, entries));
    return fault ? flawInEntry(entry.seq, "entry-file", `${fromRoot(path)}: ${fault}`) : [];
  }).flat();
}

function walk(folder: string, prefix = ""): { path: string; isFile: boolean }[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((child) => {
    const path = prefix + child.name.normalize("NFC");
    return child.isDirectory() ? walk(join(folder, child.name), `${path}/`) : { path, isFile: child.isFile() };
  });
}

// The log as bytes: 256 canonical lines a file, each in its place and chained to its subject's last.

import { isUtf8 } from "node:buffer";
import type { LedgerEntry } from "../ledger/changes.ts";
import { leafOf, lineOf } from "../ledger/lines.ts";
import { sameBytes } from "../log/bytes.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { type Hash, leafHashHex, MerkleTree } from "../log/merkle.ts";
import { announce } from "../progress/steps.ts";
import { logLineFault } from "../records/log-line.ts";
import { refuseNewer } from "../store/entries.ts";
import { CHECKPOINT, claimedSize, ENTRIES_PER_FILE, logFileOf, type ReadFiles } from "../store/log-files.ts";
import { type Flaw, flawInEntry } from "./flaw.ts";

export interface Lines {
  entries: LedgerEntry[];
  /** In hex, which takes less memory than as many small arrays of bytes. */
  leaves: string[];
}

export function hasRoot(leaves: readonly string[], root: Hash): boolean {
  const tree = new MerkleTree();
  for (const leaf of leaves) tree.append(Buffer.from(leaf, "hex"));
  return sameBytes(tree.root(), root);
}

const LINE_FEED = 0x0a;

export function readEveryLine(read: ReadFiles): Lines | Flaw {
  const log: Lines = { entries: [], leaves: [] };
  const total = claimedSize(read([CHECKPOINT])[0]) ?? 0;
  for (let first = 0; ; first += ENTRIES_PER_FILE) {
    const [bytes] = read([logFileOf(first)]);
    if (!bytes) return first > 0 ? log : flawInEntry(0, "log-file", "the log's first file is missing");
    announce("Reading the log", { done: first, total });
    if (log.entries.length < first) return flawInEntry(log.entries.length, "log-file", "it is missing from its file");
    for (let start = 0, end = 0; start < bytes.length || start === 0; start = end + 1) {
      const seq = log.entries.length;
      end = bytes.indexOf(LINE_FEED, start);
      if (end < 0) return flawInEntry(seq, "log-line", "its line does not end");
      if (seq === first + ENTRIES_PER_FILE)
        return flawInEntry(seq - 1, "log-file", "more lines follow it in a full file");
      const line = bytes.subarray(start, end);
      const text = line.toString();
      const entry = parseLine(text, isUtf8(line), seq);
      if (typeof entry === "string") return flawInEntry(seq, "log-line", entry);
      log.entries.push(entry);
      log.leaves.push(leafOf(entry, text));
    }
  }
}

function parseLine(text: string, wasUtf8: boolean, seq: number): LedgerEntry | string {
  if (text.endsWith("\r")) return "its line ends in CR LF, so a checkout or an editor has converted the file";
  let entry: LedgerEntry;
  try {
    entry = JSON.parse(text);
    if (!wasUtf8 || lineOf(entry) !== text) return "it is not canonical JSON";
  } catch {
    return "it is not JSON";
  }
  if (entry?.data && entry.seq === seq) refuseNewer(entry);
  return logLineFault(entry) ?? (entry.seq === seq ? entry : `it says that it is entry ${entry.seq}`);
}

/** A broken link has two ends. If mending the link gives the signed root, the link was changed; if not, what it points to. */
export function checkChains({ entries, leaves }: Lines, signedRoot: Hash | undefined): Flaw | undefined {
  const heads = new Map<string, number>();
  for (const entry of entries) {
    const head = heads.get(entry.subject);
    heads.set(entry.subject, entry.seq);
    const prev = head === undefined ? null : (leaves[head] as string);
    if (entry.prev === prev) continue;

    const isMovedAway = (earlier: LedgerEntry): boolean =>
      earlier.subject !== entry.subject &&
      leafHashHex(canonicalJson({ ...earlier, subject: entry.subject })) === entry.prev;
    const moved = entries.slice(0, entry.seq).find(isMovedAway);
    if (moved) return flawInEntry(moved.seq, "chain", `its subject was ${entry.subject} when it was chained`);

    const target = leaves.indexOf(entry.prev ?? "");
    const mended = leaves.with(entry.seq, leafHashHex(canonicalJson({ ...entry, prev })));
    const isOwnFault =
      head === undefined || entry.prev === null || target >= 0 || (signedRoot && hasRoot(mended, signedRoot));
    return isOwnFault
      ? flawInEntry(entry.seq, "chain", `its \`prev\` is not the last entry about ${entry.subject}`)
      : flawInEntry(head, "chain", `it is not what entry ${entry.seq} was chained to`);
  }
  return undefined;
}

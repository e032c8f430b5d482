import type { Keys } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { handoverHolds } from "../ledger/custody.ts";
import { lineOf } from "../ledger/lines.ts";
import { sameBytes } from "../log/bytes.ts";
import { openCheckpoint } from "../log/checkpoint.ts";
import { leafHash, MerkleTree, rootOf, type TreeHead } from "../log/merkle.ts";
import type { Fault } from "../log/signed-note.ts";
import { counting } from "../progress/steps.ts";
import { CHECKPOINT, claimedSize, type ReadFiles, readLines } from "./log-files.ts";

/** A log that matches its checkpoint. */
export interface SignedLog {
  signedNote: string;
  lines: string[];
  entries: LedgerEntry[];
  tree: MerkleTree;
  /** Every verifier key that it has had, oldest first. */
  keys: string[];
}

/**
 * Reads a log that anyone may have written. With `older`, it must also begin with that one. `hashed` is the tree that
 * these very lines gave before, and spares hashing them again.
 */
export function openSignedLog(read: ReadFiles, older?: TreeHead, hashed?: MerkleTree): SignedLog | Fault {
  const [signedNote] = read([CHECKPOINT]);
  const lines = readLines(read, claimedSize(signedNote) ?? 0);
  if ("fault" in lines) return lines;
  const entries = Array.from(counting("Reading the log", lines), parsedOrNothing);
  if (!signedNote || entries.length === 0) return { fault: "it has no checkpoint" };
  if (!entries.every((entry) => entry !== undefined))
    return { fault: `entry ${entries.indexOf(undefined)} is not JSON` };

  const keys = keyChainOf(entries);
  if ("fault" in keys) return keys;
  const checkpoint = openCheckpoint(signedNote.toString(), keys.at(-1) as string);
  if ("fault" in checkpoint) return checkpoint;

  const log = { signedNote: signedNote.toString(), lines, entries, keys };
  if (hashed?.size === lines.length && sameBytes(hashed.root(), checkpoint.root)) return { ...log, tree: hashed };

  const tree = new MerkleTree();
  let continuesOlder = older === undefined;
  for (const line of counting("Hashing the log", lines)) {
    tree.append(leafHash(line));
    if (tree.size === older?.size) continuesOlder = sameBytes(tree.root(), older.root);
  }
  if (!sameBytes(tree.root(), checkpoint.root)) return { fault: "its lines do not match its checkpoint" };
  if (!continuesOlder) return { fault: "it does not continue the log that was here before" };
  return { ...log, tree };
}

/** Entry 0's key, and then each one that its predecessor signed for, or an owner where that was lost. */
export function keyChainOf(entries: readonly LedgerEntry[]): string[] | (Fault & { seq: number }) {
  const { origin, key } = (entries[0]?.data ?? {}) as Partial<Keys>;
  if (typeof origin !== "string" || typeof key !== "string") return { fault: "entry 0 names no key", seq: 0 };
  const chain = [key];
  for (const [seq, entry] of entries.entries()) {
    if (entry.kind !== "rotate") continue;
    const { key, ballotKey, signature } = entry.data;
    const isWellFormed =
      [key, ballotKey, signature].every((text) => typeof text === "string" && text.isWellFormed()) &&
      Number.isSafeInteger(entry.tx);
    const oldKey = chain.at(-1) as string;
    const { lost } = entry.data;
    if (!isWellFormed || !handoverHolds({ origin, size: entry.tx }, entry.data, oldKey))
      return {
        fault: `${lost ? "no owner's key signed" : "the old key did not sign"} the rotation in entry ${seq}`,
        seq,
      };
    if (lost && !isSignedBy(oldKey, String(lost.checkpoint), entries.slice(0, entry.tx)))
      return { fault: `the lost key did not sign the entries before the rotation in entry ${seq}`, seq };
    chain.push(key);
  }
  return chain;
}

function isSignedBy(key: string, signedNote: string, entries: readonly LedgerEntry[]): boolean {
  const checkpoint = openCheckpoint(signedNote, key);
  return "root" in checkpoint && sameBytes(checkpoint.root, rootOf(entries.map((entry) => leafHash(lineOf(entry)))));
}

function parsedOrNothing(line: string): LedgerEntry | undefined {
  try {
    const entry = JSON.parse(line);
    return entry?.data ? entry : undefined;
  } catch {
    return undefined;
  }
}

import { hasCode } from "../core/diagnostic.ts";
import type { Keys } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { handoverHolds } from "../ledger/custody.ts";
import { lineOf } from "../ledger/lines.ts";
import { sameBytes } from "../log/bytes.ts";
import { openCheckpoint } from "../log/checkpoint.ts";
import { leafHash, type MerkleTree, rootOf, type TreeHead } from "../log/merkle.ts";
import type { Fault } from "../log/signed-note.ts";
import { Log } from "./log.ts";
import { claimedSize, type ReadFiles } from "./log-files.ts";
import type { Snapshot } from "./snapshot.ts";

/** A log that matches its checkpoint. */
export interface SignedLog {
  signedNote: string;
  log: Log;
  tree: MerkleTree;
  /** Every verifier key that it has had, oldest first. */
  keys: string[];
}

/** Reads a log that anyone may have written, and folds none of it. With `older`, it must also begin with that one. */
export function openSignedLog(
  read: ReadFiles,
  signedNote: Buffer | undefined,
  snapshot?: Snapshot,
  older?: TreeHead,
): SignedLog | Fault {
  const size = claimedSize(signedNote);
  if (!signedNote || !size) return { fault: "it has no checkpoint" };
  const log = Log.open(read, size, snapshot);
  if ("fault" in log) return log;
  const keys = keysOfLog(log);
  if ("fault" in keys) return keys;
  const checkpoint = openCheckpoint(signedNote.toString(), keys.at(-1) as string);
  if ("fault" in checkpoint) return checkpoint;

  const tree = log.tree();
  if (!sameBytes(tree.root(), checkpoint.root)) return { fault: "its lines do not match its checkpoint" };
  if (older && (older.size > size || !sameBytes((older.size < size ? log.tree(older.size) : tree).root(), older.root)))
    return { fault: "it does not continue the log that was here before" };
  return { signedNote: signedNote.toString(), log, tree, keys };
}

function keysOfLog(log: Log): string[] | Fault {
  try {
    return keyChainOf(log.keyEntries(), (size) => log.entries(0, Math.min(size, log.size)));
  } catch (error) {
    if (hasCode(error, "damaged-log") || error instanceof TypeError) return { fault: "an entry is not JSON" };
    throw error;
  }
}

/**
 * Entry 0's key, and then each one that its predecessor signed for, or an owner where that was lost. Given `first`, which
 * reads the start of the log, `entries` need hold only entry 0 and the rotations.
 */
export function keyChainOf(
  entries: readonly LedgerEntry[],
  first = (size: number) => entries.slice(0, size),
): string[] | (Fault & { seq: number }) {
  const { origin, key } = (entries[0]?.data ?? {}) as Partial<Keys>;
  if (typeof origin !== "string" || typeof key !== "string") return { fault: "entry 0 names no key", seq: 0 };
  const chain = [key];
  for (const entry of entries) {
    if (entry.kind !== "rotate") continue;
    const { seq } = entry;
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
    if (lost && !isSignedBy(oldKey, String(lost.checkpoint), first(entry.tx)))
      return { fault: `the lost key did not sign the entries before the rotation in entry ${seq}`, seq };
    chain.push(key);
  }
  return chain;
}

function isSignedBy(key: string, signedNote: string, entries: readonly LedgerEntry[]): boolean {
  const checkpoint = openCheckpoint(signedNote, key);
  return "root" in checkpoint && sameBytes(checkpoint.root, rootOf(entries.map((entry) => leafHash(lineOf(entry)))));
}

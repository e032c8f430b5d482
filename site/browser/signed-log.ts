// The site's log, as far as its signed checkpoint vouches for it.
import { equalBytes } from "@noble/curves/utils.js";
import type { LedgerEntry } from "#tools/ledger/changes";
import { HASH_BYTES, type Hash, leafHash, rootOf, type TreeHead } from "#tools/log/merkle";
import { type CheckedTree, checkSignedTree, type SignedTree } from "#tools/log/thread-record";
import { BASE, fetched } from "./dom.ts";

export interface SignedLog extends CheckedTree {
  checkpoint: string;
  leaves: Hash[];
}

export async function signedLog(): Promise<SignedLog | { fault: string }> {
  const signed: SignedTree = await (await fetched(`${BASE}log/signed.json`)).json();
  const checked = checkSignedTree(signed);
  if ("fault" in checked) return checked;
  const leaves = await leavesOf(checked.tree);
  return leaves ? { ...checked, ...signed, leaves } : { fault: "the log's hashes do not lead to its signed root" };
}

/** The hash of each entry, unless the site's do not lead to this root. */
export async function leavesOf({ size, root }: TreeHead): Promise<Hash[] | undefined> {
  const bytes = new Uint8Array(await (await fetched(`${BASE}log/leaves.bin`)).arrayBuffer());
  if (bytes.length < size * HASH_BYTES) return undefined;
  const leaves = Array.from({ length: size }, (_, seq) => bytes.subarray(seq * HASH_BYTES, (seq + 1) * HASH_BYTES));
  return equalBytes(rootOf(leaves), root) ? leaves : undefined;
}

export async function signedEntry({ leaves }: SignedLog, seq: number): Promise<LedgerEntry> {
  const line = await (await fetched(`${BASE}log/entries/${seq}.json`)).text();
  if (equalBytes(leafHash(line), leaves[seq] ?? new Uint8Array())) return JSON.parse(line);
  throw new Error(`entry ${seq} is not the one in the signed log`);
}

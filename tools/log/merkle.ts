/**
 * The Merkle tree of RFC 6962 §2.1, with the verifiers that its successor spells out (RFC 9162 §2.1).
 *
 *     MTH({})     = SHA-256()
 *     MTH({d})    = SHA-256(0x00 ‖ d)
 *     MTH(D[0:n]) = SHA-256(0x01 ‖ MTH(D[0:k]) ‖ MTH(D[k:n]))    k is the largest power of two below n
 *
 * Proofs list their hashes from the leaves upwards. Sizes are halved by division, since a shift keeps only 32 bits.
 */

import { sha256, sha256Hex } from "#crypto";
import { sameBytes } from "./bytes.ts";

export type Hash = Uint8Array;

/** A log at one moment. A checkpoint is one. */
export interface TreeHead {
  size: number;
  root: Hash;
}

export const HASH_BYTES = 32;
const LEAF = Uint8Array.of(0x00);
const NODE = Uint8Array.of(0x01);

export function leafHash(data: Uint8Array | string): Hash {
  return sha256(LEAF, data);
}

/** The leaf hash of a log line, given without its line end. */
export function leafHashHex(line: string): string {
  return sha256Hex(`\0${line}`);
}

function nodeHash(left: Hash, right: Hash): Hash {
  return sha256(NODE, left, right);
}

/** A growing tree that keeps only the roots of its perfect subtrees: one for each 1 in the binary form of its size. */
export class MerkleTree {
  readonly #peaks: Hash[];
  #size: number;

  constructor(size = 0, peaks: readonly Hash[] = []) {
    this.#size = size;
    this.#peaks = [...peaks];
  }

  get peaks(): readonly Hash[] {
    return this.#peaks;
  }

  get size(): number {
    return this.#size;
  }

  append(leaf: Hash): void {
    let peak = leaf;
    // As in adding 1 to a binary number, each carry joins two subtrees of equal height.
    for (let carry = this.#size; isOdd(carry); carry = half(carry)) peak = nodeHash(this.#peaks.pop() as Hash, peak);
    this.#peaks.push(peak);
    this.#size += 1;
  }

  root(): Hash {
    if (this.#size === 0) return sha256(new Uint8Array());
    return this.#peaks.reduceRight((right, left) => nodeHash(left, right));
  }
}

/** MTH, RFC 6962 §2.1. */
export function rootOf(leafHashes: readonly Hash[]): Hash {
  const tree = new MerkleTree();
  for (const leaf of leafHashes) tree.append(leaf);
  return tree.root();
}

/** PATH, RFC 6962 §2.1.1: proves that the leaf at `index` is in the tree. */
export function inclusionProof(leafHashes: readonly Hash[], index: number): Hash[] {
  return inclusionProver(leafHashes)(index);
}

/** Hashes the tree once, level by level, so that many proofs cost little more than one. A last odd node moves up as it is. */
export function inclusionProver(leafHashes: readonly Hash[]): (index: number) => Hash[] {
  const levels: (readonly Hash[])[] = [];
  for (let level = leafHashes; level.length > 1; ) {
    levels.push(level);
    const below = level;
    level = below.flatMap((left, at) =>
      isOdd(at) ? [] : [below[at + 1] ? nodeHash(left, below[at + 1] as Hash) : left],
    );
  }
  return (index) => {
    if (!isCount(index) || index >= leafHashes.length) {
      throw new RangeError(`A tree of ${leafHashes.length} leaves has no leaf ${index}.`);
    }
    return levels.flatMap((level, height) => {
      const node = Math.floor(index / 2 ** height);
      const sibling = level[isOdd(node) ? node - 1 : node + 1];
      return sibling ? [sibling] : [];
    });
  };
}

/** PROOF, RFC 6962 §2.1.2: proves that the tree begins with the tree of its first `oldSize` leaves. */
export function consistencyProof(leafHashes: readonly Hash[], oldSize: number): Hash[] {
  if (!isCount(oldSize) || oldSize > leafHashes.length) {
    throw new RangeError(`A tree of ${leafHashes.length} leaves never had ${oldSize}.`);
  }
  return oldSize === 0 ? [] : subproof(leafHashes, oldSize, true);
}

/** SUBPROOF, RFC 6962 §2.1.2. */
function subproof(leaves: readonly Hash[], oldSize: number, verifierHasRoot: boolean): Hash[] {
  if (oldSize === leaves.length) return verifierHasRoot ? [] : [rootOf(leaves)];
  const [left, right] = split(leaves);
  return oldSize <= left.length
    ? [...subproof(left, oldSize, verifierHasRoot), rootOf(right)]
    : [...subproof(right, oldSize - left.length, false), rootOf(left)];
}

/** RFC 9162 §2.1.3.2. */
export function verifyInclusion(leaf: Hash, index: number, proof: readonly Hash[], tree: TreeHead): boolean {
  if (!isCount(index) || !isCount(tree.size) || index >= tree.size) return false;
  const roots = climb([leaf, ...proof], index, tree.size - 1);
  return roots !== undefined && sameBytes(roots.whole, tree.root);
}

/** RFC 9162 §2.1.4.2, and the two cases that it leaves out: equal sizes, and an empty older tree. */
export function verifyConsistency(older: TreeHead, newer: TreeHead, proof: readonly Hash[]): boolean {
  if (!isCount(older.size) || !isCount(newer.size) || older.size > newer.size) return false;
  if (older.size === newer.size) return proof.length === 0 && sameBytes(older.root, newer.root);
  if (older.size === 0) return proof.length === 0 && sameBytes(older.root, rootOf([]));

  // Start from the largest perfect subtree that ends the older tree. If that is all of it, the proof omits its root.
  let [node, last] = [older.size - 1, newer.size - 1];
  while (isOdd(node)) [node, last] = [half(node), half(last)];
  const roots = climb(node === 0 ? [older.root, ...proof] : proof, node, last);
  return roots !== undefined && sameBytes(roots.prefix, older.root) && sameBytes(roots.whole, newer.root);
}

/**
 * The loop that both verifiers share. It hashes upwards from `start`, which is node `node` of a level that ends at node
 * `last` (the RFC's fn and sn). It gives the root of the tree that ends with `start` and that of the whole tree (fr and
 * sr), or nothing if the path has the wrong shape.
 */
function climb(path: readonly Hash[], node: number, last: number): { prefix: Hash; whole: Hash } | undefined {
  const [start, ...siblings] = path;
  if (start === undefined || path.some((hash) => hash.length !== HASH_BYTES)) return undefined;
  let [prefix, whole] = [start, start];
  for (const sibling of siblings) {
    if (last === 0) return undefined;
    if (isOdd(node) || node === last) {
      [prefix, whole] = [nodeHash(sibling, prefix), nodeHash(sibling, whole)];
      while (!isOdd(node)) [node, last] = [half(node), half(last)];
    } else {
      whole = nodeHash(whole, sibling);
    }
    [node, last] = [half(node), half(last)];
  }
  return last === 0 ? { prefix, whole } : undefined;
}

function split(leaves: readonly Hash[]): [Hash[], Hash[]] {
  let k = 1;
  while (k * 2 < leaves.length) k *= 2;
  return [leaves.slice(0, k), leaves.slice(k)];
}

const isCount = (n: number): boolean => Number.isSafeInteger(n) && n >= 0;
const isOdd = (n: number): boolean => n % 2 === 1;
const half = (n: number): number => Math.floor(n / 2);

import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import {
  consistencyProof,
  inclusionProof,
  leafHash,
  leafHashHex,
  MerkleTree,
  rootOf,
  verifyConsistency,
  verifyInclusion,
} from "../../tools/log/merkle.ts";

const upTo = (end: number) => [...Array(end).keys()];
const sha256 = (...parts: Uint8Array[]) => new Uint8Array(createHash("sha256").update(Buffer.concat(parts)).digest());
const LEAVES = upTo(70).map((n) => leafHash(`entry ${n}`));
const head = (size: number) => ({ size, root: rootOf(LEAVES.slice(0, size)) });
const flipped = (hash: Uint8Array, bit = 0) => hash.with(bit % 32, hash[bit % 32] ^ (1 << (bit % 8)));

/** The same tree by another route: pair off each level, and carry an odd node up. */
function naiveRoot(level: Uint8Array[]): Uint8Array {
  if (level.length <= 1) return level[0] ?? sha256();
  const pairs = upTo(Math.ceil(level.length / 2)).map((n) => level.slice(2 * n, 2 * n + 2));
  return naiveRoot(pairs.map(([left, right]) => (right ? sha256(Uint8Array.of(1), left, right) : left)));
}

function spoiled(proof: Uint8Array[], salt: number) {
  return [
    [...proof, LEAVES[0]],
    ...proof.flatMap((hash, at) => [
      proof.with(at, flipped(hash, salt + at)),
      proof.with(at, hash.slice(1)),
      proof.toSpliced(at, 1),
    ]),
  ];
}

it("hashes a line as UTF-8 behind a zero byte", () => {
  expect(leafHashHex("é")).toBe(createHash("sha256").update("\0é").digest("hex"));
});

it("gives the naive root after every append, and a clone goes its own way", () => {
  const frontier = new MerkleTree();
  for (const [size, leaf] of LEAVES.entries()) {
    const clone = new MerkleTree(frontier.size, frontier.peaks);
    clone.append(LEAVES[0]);
    expect(clone.root()).toEqual(naiveRoot([...LEAVES.slice(0, size), LEAVES[0]]));
    expect([frontier.size, frontier.root()]).toEqual([size, naiveRoot(LEAVES.slice(0, size))]);
    frontier.append(leaf);
  }
});

it("proves every leaf of every small tree, and accepts no spoiled proof", () => {
  for (const tree of upTo(20).map(head)) {
    for (const index of upTo(tree.size)) {
      const [leaf, proof] = [LEAVES[index], inclusionProof(LEAVES.slice(0, tree.size), index)];
      expect([-1, 0.5, NaN, ...upTo(24)].filter((at) => verifyInclusion(leaf, at, proof, tree))).toEqual([index]);
      expect(spoiled(proof, index).filter((bad) => verifyInclusion(leaf, index, bad, tree))).toEqual([]);
      expect(verifyInclusion(flipped(leaf), index, proof, tree)).toBe(false);
      expect(verifyInclusion(leaf, index, proof, { ...tree, root: flipped(tree.root) })).toBe(false);
    }
  }
});

it("proves every prefix of every small tree, and accepts no spoiled proof", () => {
  for (const newer of upTo(20).map(head)) {
    for (const older of upTo(newer.size + 1).map(head)) {
      const proof = consistencyProof(LEAVES.slice(0, newer.size), older.size);
      expect(verifyConsistency(older, newer, proof)).toBe(true);
      expect(verifyConsistency(newer, older, proof)).toBe(older.size === newer.size);
      expect(spoiled(proof, older.size).filter((bad) => verifyConsistency(older, newer, bad))).toEqual([]);
      expect(verifyConsistency({ ...older, root: flipped(older.root) }, newer, proof)).toBe(false);
      // Every tree begins with the empty one.
      if (older.size > 0) expect(verifyConsistency(older, { ...newer, root: flipped(newer.root) }, proof)).toBe(false);
    }
  }
});

it("verifies in a tree of more than 2^32 leaves", () => {
  const [left, leaf] = LEAVES;
  const tree = { size: 2 ** 40 + 1, root: naiveRoot([left, leaf]) };
  expect(verifyInclusion(leaf, 2 ** 40, [left], tree)).toBe(true);
  expect(verifyConsistency({ size: 2 ** 40, root: left }, tree, [leaf])).toBe(true);
});

it("makes no proof of what is not there", () => {
  expect(() => inclusionProof(LEAVES, 70)).toThrow("has no leaf 70");
  expect(() => consistencyProof(LEAVES, 71)).toThrow("never had 71");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import * as browser from "../../tools/log/crypto.ts";
import * as node from "../../tools/log/crypto-node.ts";

test("Node and a browser hash, sign and verify alike", () => {
  const seeds = fc.uint8Array({ minLength: 32, maxLength: 32 });
  const alike = fc.property(seeds, fc.string({ unit: "binary" }), fc.nat(511), (seed, text, bit) => {
    const [inNode, inBrowser] = [node, browser].map(({ sha256, sha256Hex, publicKeyOf, sign, verify }) => {
      const [key, signature] = [publicKeyOf(seed), sign(text, seed)];
      const flipped = signature.with(bit >> 3, signature[bit >> 3] ^ (1 << (bit & 7)));
      expect([verify(signature, text, key), verify(flipped, text, key)]).toEqual([true, false]);
      return [sha256(seed, text), sha256Hex(text), key, signature];
    });
    expect(inNode).toEqual(inBrowser);
  });
  fc.assert(alike, { seed: 1, numRuns: 50 });
});

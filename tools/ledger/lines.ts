import { canonicalJson } from "../log/canonical-json.ts";
import { leafHashHex } from "../log/merkle.ts";

const leaves = new WeakMap<object, string>();

/** An entry's line in the log. */
export function lineOf(entry: object): string {
  return canonicalJson(entry);
}

/** The leaf hash of an entry's line, in hex. Entries never change, so each is hashed once. Give `line` if it is at hand. */
export function leafOf(entry: object, line?: string): string {
  const leaf = leaves.get(entry) ?? leafHashHex(line ?? lineOf(entry));
  leaves.set(entry, leaf);
  return leaf;
}

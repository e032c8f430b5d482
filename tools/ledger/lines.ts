import { canonicalJson } from "../log/canonical-json.ts";

const lines = new WeakMap<object, string>();

/** An entry's line in the log. Entries never change, so each is spelt once. */
export function lineOf(entry: object): string {
  const line = lines.get(entry) ?? canonicalJson(entry);
  lines.set(entry, line);
  return line;
}

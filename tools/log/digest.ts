import { sha256Hex } from "#crypto";
import { canonicalJson } from "./canonical-json.ts";

export { sha256Hex };

/** The digest of a JSON value, whatever the order of its keys. */
export function digestOf(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}

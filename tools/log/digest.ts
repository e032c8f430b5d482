import { bytesToHex } from "@noble/hashes/utils.js";
import { sha256 } from "#sha256";
import { canonicalJson } from "./canonical-json.ts";

/** SHA-256 in lower-case hex, as `sha256sum` prints it. */
export function sha256Hex(data: Uint8Array | string): string {
  return bytesToHex(sha256(data));
}

/** The digest of a JSON value, whatever the order of its keys. */
export function digestOf(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}

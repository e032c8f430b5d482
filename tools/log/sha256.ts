// SHA-256 of some pieces joined, for a browser. `#sha256` in package.json gives Node its own, which is quicker.
import { sha256 as noble } from "@noble/hashes/sha2.js";
import { bytesOf } from "./bytes.ts";

export function sha256(...pieces: (Uint8Array | string)[]): Uint8Array {
  return pieces.reduce((hash, piece) => hash.update(bytesOf(piece)), noble.create()).digest();
}

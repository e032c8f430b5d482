// SHA-256 and Ed25519 for a browser. `#crypto` in package.json gives Node its own, which are several times quicker.
import { ed25519 } from "@noble/curves/ed25519.js";
import { sha256 as noble } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { bytesOf } from "./bytes.ts";

/** Of the pieces joined. */
export function sha256(...pieces: (Uint8Array | string)[]): Uint8Array {
  return pieces.reduce((hash, piece) => hash.update(bytesOf(piece)), noble.create()).digest();
}

/** In lower-case hex, as `sha256sum` prints it. */
export function sha256Hex(data: Uint8Array | string): string {
  return bytesToHex(sha256(data));
}

export function publicKeyOf(seed: Uint8Array): Uint8Array {
  return ed25519.getPublicKey(seed);
}

export function sign(text: string, seed: Uint8Array): Uint8Array {
  return ed25519.sign(bytesOf(text), seed);
}

/** RFC 8032 §5.1.7. The library's default, ZIP 215, would accept more than one spelling of a point. */
export function verify(signature: Uint8Array, text: string, publicKey: Uint8Array): boolean {
  return ed25519.verify(signature, bytesOf(text), publicKey, { zip215: false });
}

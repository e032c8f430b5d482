// As in crypto.ts.
import * as node from "node:crypto";

export function sha256(...pieces: (Uint8Array | string)[]): Uint8Array {
  const joined = Buffer.concat(pieces.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece)));
  // By way of hex, since Node gives every digest that it returns as bytes an allocation of its own.
  return new Uint8Array(Buffer.from(sha256Hex(joined), "hex"));
}

export function sha256Hex(data: Uint8Array | string): string {
  return node.hash("sha256", data);
}

/** RFC 8410 §7 and §4: what stands before a raw Ed25519 key in PKCS #8, and in a SubjectPublicKeyInfo. */
const PRIVATE_HEADER = Buffer.from("302e020100300506032b657004220420", "hex");
const PUBLIC_HEADER = Buffer.from("302a300506032b6570032100", "hex");

function privateKeyOf(seed: Uint8Array): node.KeyObject {
  return node.createPrivateKey({ key: Buffer.concat([PRIVATE_HEADER, seed]), format: "der", type: "pkcs8" });
}

export function publicKeyOf(seed: Uint8Array): Uint8Array {
  const info = node.createPublicKey(privateKeyOf(seed)).export({ format: "der", type: "spki" });
  return new Uint8Array(info.subarray(PUBLIC_HEADER.length));
}

export function sign(text: string, seed: Uint8Array): Uint8Array {
  return new Uint8Array(node.sign(null, Buffer.from(text), privateKeyOf(seed)));
}

export function verify(signature: Uint8Array, text: string, publicKey: Uint8Array): boolean {
  const key = Buffer.concat([PUBLIC_HEADER, publicKey]);
  return node.verify(null, Buffer.from(text), { key, format: "der", type: "spki" }, signature);
}

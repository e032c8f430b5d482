import { createHash } from "node:crypto";

/** As in sha256.ts. */
export function sha256(...pieces: (Uint8Array | string)[]): Uint8Array {
  const hash = createHash("sha256");
  for (const piece of pieces) hash.update(piece);
  const { buffer, byteOffset, length } = hash.digest();
  return new Uint8Array(buffer, byteOffset, length);
}

/**
 * How one ledger key hands over to the next: the base64 of the old key's Ed25519 signature over
 *
 *     "gatebook key rotation v1" ‖ 0x00 ‖ canonical JSON of { ballotKey, key, origin, size }
 *
 * A signed note cannot hold 0x00, so this is never a checkpoint's signature, nor a checkpoint's this one.
 * Where the old key is lost, an owner signs the same statement with an SSH key: see ledger/custody.ts.
 * The origin and size tie it to one place in one log.
 */

import { base64 } from "@scure/base";
import { sign } from "#crypto";
import { fromBase64 } from "./bytes.ts";
import { canonicalJson } from "./canonical-json.ts";
import { parseVerifierKey, signatureHolds } from "./signed-note.ts";

export interface Rotation {
  origin: string;
  /** The log's size when the keys change. */
  size: number;
  /** The verifier key that takes over. */
  key: string;
  ballotKey: string;
}

export function statementOf({ origin, size, key, ballotKey }: Rotation): string {
  return `gatebook key rotation v1\0${canonicalJson({ origin, size, key, ballotKey })}`;
}

export function signRotation(rotation: Rotation, oldSeed: Uint8Array): string {
  return base64.encode(sign(statementOf(rotation), oldSeed));
}

export function rotationHolds(rotation: Rotation, signature: string, oldVerifierKey: string): boolean {
  const oldKey = parseVerifierKey(oldVerifierKey);
  const bytes = fromBase64(signature);
  if ("fault" in oldKey || oldKey.name !== rotation.origin || !bytes) return false;
  return signatureHolds(bytes, statementOf(rotation), oldKey);
}

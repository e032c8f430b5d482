/**
 * Signed notes with Ed25519, as in https://c2sp.org/signed-note.
 *
 *     signed note  = text, ending in LF ‖ LF ‖ one or more signature lines
 *     line         = "— " ‖ name ‖ " " ‖ base64(key id ‖ signature of the text) ‖ LF
 *     key id       = the first 4 bytes of SHA-256(name ‖ LF ‖ 0x01 ‖ public key)
 *     verifier key = name ‖ "+" ‖ hex(key id) ‖ "+" ‖ base64(0x01 ‖ public key)
 *
 * A signed note is UTF-8 with no character below U+0020 but LF. A name is not empty, and has no space and no "+".
 * A seed is the 32-byte private key of RFC 8032 §5.1.5.
 */

import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { base64 } from "@scure/base";
import { publicKeyOf, sha256, sign, verify } from "#crypto";
import { fromBase64, sameBytes } from "./bytes.ts";

/** Why something could not be read or trusted, as a clause to end a sentence with. */
export interface Fault {
  fault: string;
}

export interface VerifierKey {
  name: string;
  id: Uint8Array;
  publicKey: Uint8Array;
}

export interface SignatureLine {
  name: string;
  id: Uint8Array;
  signature: Uint8Array;
}

const ED25519 = 0x01;
const ID_BYTES = 4;
const PUBLIC_KEY_BYTES = 32;
const SIGNATURE_BYTES = 64;
const MOST_SIGNATURES = 100;

export function isKeyName(name: string): boolean {
  return /^[^\p{White_Space}+]+$/u.test(name) && isSignableText(name);
}

function isSignableText(text: string): boolean {
  return text.isWellFormed() && !/[^\n -\uffff]/.test(text);
}

function keyId(name: string, publicKey: Uint8Array): Uint8Array {
  return sha256(`${name}\n`, Uint8Array.of(ED25519), publicKey).slice(0, ID_BYTES);
}

function formatVerifierKey(name: string, publicKey: Uint8Array): string {
  return [name, bytesToHex(keyId(name, publicKey)), base64.encode(Uint8Array.of(ED25519, ...publicKey))].join("+");
}

export function verifierKeyOf(name: string, seed: Uint8Array): string {
  assertKeyName(name);
  return formatVerifierKey(name, publicKeyOf(seed));
}

export function parseVerifierKey(text: string): VerifierKey | Fault {
  const [, name = "", encoded = ""] = /^([^+]+)\+[0-9a-f]{8}\+(.+)$/.exec(text) ?? [];
  const key = fromBase64(encoded);
  if (!isKeyName(name) || !key) return { fault: "the verifier key is not of the form name+id+base64" };
  const publicKey = key.slice(1);
  if (key[0] !== ED25519 || publicKey.length !== PUBLIC_KEY_BYTES) {
    return { fault: "the verifier key is not an Ed25519 key" };
  }
  if (formatVerifierKey(name, publicKey) !== text) return { fault: "the verifier key's id does not match the rest" };
  return { name, id: keyId(name, publicKey), publicKey };
}

export function writeSignedNote(text: string, name: string, seed: Uint8Array): string {
  assertKeyName(name);
  if (!isSignableText(text) || !text.endsWith("\n")) {
    throw new TypeError("A signed note's text must end in a line feed and hold no other control character.");
  }
  const id = keyId(name, publicKeyOf(seed));
  return `${text}\n— ${name} ${base64.encode(concatBytes(id, sign(text, seed)))}\n`;
}

function assertKeyName(name: string): void {
  if (!isKeyName(name)) throw new TypeError(`${JSON.stringify(name)} cannot name a key: use no space and no "+".`);
}

/** Takes a signed note apart and checks no signature. */
export function parseSignedNote(signedNote: string): { text: string; signatures: SignatureLine[] } | Fault {
  if (!isSignableText(signedNote))
    return { fault: "the signed note holds a control character, such as the CR of a Windows line end" };
  const gap = signedNote.lastIndexOf("\n\n");
  if (gap < 0 || !signedNote.endsWith("\n"))
    return { fault: "the signed note does not end in an empty line and signature lines" };
  const lines = signedNote.slice(gap + 2, -1).split("\n", MOST_SIGNATURES + 1);
  if (lines.length > MOST_SIGNATURES) return { fault: `the signed note has more than ${MOST_SIGNATURES} signatures` };

  const signatures: SignatureLine[] = [];
  for (const line of lines) {
    const [, name = "", encoded = ""] = /^— ([^ ]+) ([^ ]+)$/.exec(line) ?? [];
    const bytes = fromBase64(encoded);
    if (!isKeyName(name) || !bytes || bytes.length <= ID_BYTES) return { fault: "a signature line is malformed" };
    signatures.push({ name, id: bytes.slice(0, ID_BYTES), signature: bytes.slice(ID_BYTES) });
  }
  return { text: signedNote.slice(0, gap + 1), signatures };
}

/** The text of a signed note that this key signed. Signatures by other keys, such as witnesses', are ignored. */
export function openSignedNote(signedNote: string, verifierKey: string): { text: string } | Fault {
  const key = parseVerifierKey(verifierKey);
  if ("fault" in key) return key;
  const parsed = parseSignedNote(signedNote);
  if ("fault" in parsed) return parsed;

  const own = parsed.signatures.filter(({ name, id }) => name === key.name && sameBytes(id, key.id));
  if (own.length === 0) return { fault: `the signed note is not signed by the key ${key.name}+${bytesToHex(key.id)}` };
  if (!own.every(({ signature }) => signatureHolds(signature, parsed.text, key))) {
    return { fault: "the signature does not match the signed note's text" };
  }
  return { text: parsed.text };
}

export function signatureHolds(signature: Uint8Array, text: string, key: VerifierKey): boolean {
  return signature.length === SIGNATURE_BYTES && verify(signature, text, key.publicKey);
}

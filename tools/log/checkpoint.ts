/**
 * The signed head of a log, as in https://c2sp.org/tlog-checkpoint: a signed note whose text is three lines.
 *
 *     example.org/log                                  the origin, which is also the name of the key
 *     3                                                the number of entries, in decimal with no leading zero
 *     NmQuc8JUCrEh46a/lUWwokmCzYMOsT080Z3jzmwCHsE=     the Merkle root, in base64
 *
 * The format allows extension lines. A ledger writes none, so none are accepted.
 */
import { base64 } from "@scure/base";
import { fromBase64 } from "./bytes.ts";
import { HASH_BYTES, type TreeHead } from "./merkle.ts";
import { type Fault, isKeyName, openSignedNote, parseSignedNote, writeSignedNote } from "./signed-note.ts";

export interface Checkpoint extends TreeHead {
  origin: string;
}

export function formatCheckpoint({ origin, size, root }: Checkpoint): string {
  const text = `${origin}\n${size}\n${base64.encode(root)}\n`;
  const parsed = parseCheckpoint(text);
  if ("fault" in parsed) throw new TypeError(`This cannot be written: ${parsed.fault}.`);
  return text;
}

/** Reads the three lines of a checkpoint, without the signatures that follow them in a file. */
export function parseCheckpoint(text: string): Checkpoint | Fault {
  const lines = /^([^\n]*)\n([^\n]*)\n([^\n]*)\n$/.exec(text);
  if (!lines) return { fault: "the checkpoint is not three lines: origin, size and root" };
  const [, origin = "", digits = "", encoded = ""] = lines;
  if (!isKeyName(origin)) return { fault: 'the checkpoint\'s origin is empty, or holds a space or a "+"' };
  const size = Number(digits);
  if (!/^(0|[1-9][0-9]*)$/.test(digits) || !Number.isSafeInteger(size)) {
    return { fault: "the checkpoint's size is not a plain whole number below 2^53" };
  }
  const root = fromBase64(encoded);
  if (root?.length !== HASH_BYTES) return { fault: "the checkpoint's root is not a SHA-256 hash in base64" };
  return { origin, size, root };
}

export function signCheckpoint(checkpoint: Checkpoint, seed: Uint8Array): string {
  return writeSignedNote(formatCheckpoint(checkpoint), checkpoint.origin, seed);
}

/** The checkpoint in a signed note that this key signed, for the origin that the key is named after. */
export function openCheckpoint(signedNote: string, verifierKey: string): Checkpoint | Fault {
  const opened = openSignedNote(signedNote, verifierKey);
  if ("fault" in opened) return opened;
  const checkpoint = parseCheckpoint(opened.text);
  if ("fault" in checkpoint || verifierKey.startsWith(`${checkpoint.origin}+`)) return checkpoint;
  return { fault: "the checkpoint's origin is not the name of the key" };
}

/** What a signed note claims, whoever signed it: enough to find the key that was in force at its size. */
export function readUnverifiedCheckpoint(signedNote: string): Checkpoint | Fault {
  const parsed = parseSignedNote(signedNote);
  return "fault" in parsed ? parsed : parseCheckpoint(parsed.text);
}

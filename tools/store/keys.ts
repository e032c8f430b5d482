import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { sha256Hex } from "../log/digest.ts";
import { verifierKeyOf } from "../log/signed-note.ts";

/** The host's two secrets: the Ed25519 seed that signs checkpoints, and the age identity that opens ballots. */
export interface PrivateKeys {
  seed: Uint8Array;
  identity: string;
}

/** One word, so that it can be pasted into a forge's secret: the seed in hex, then the identity. */
const SPELLING = /gatebook-key-1:([0-9a-f]{64}):(AGE-SECRET-KEY-[0-9A-Z-]+)/g;

export async function generateKeys(): Promise<PrivateKeys> {
  const { generateIdentity } = await import("age-encryption");
  return { seed: randomBytes(32), identity: await generateIdentity() };
}

export async function publicKeysOf(origin: string, keys: PrivateKeys): Promise<{ key: string; ballotKey: string }> {
  const { identityToRecipient } = await import("age-encryption");
  return { key: verifierKeyOf(origin, keys.seed), ballotKey: await identityToRecipient(keys.identity) };
}

/** Each verifier key has a file of its own, so that no later key or namesake ledger ever overwrites one. */
export function keyFileOf(verifierKey: string): string {
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "gatebook");
  const name = originOf(verifierKey)
    .replace(/[^\w.-]+/g, "-")
    .slice(0, 80);
  return join(folder, `${name}-${sha256Hex(verifierKey).slice(0, 16)}.key`);
}

export function storeKeys(verifierKey: string, { seed, identity }: PrivateKeys): string {
  const file = keyFileOf(verifierKey);
  if (existsSync(file)) return file;
  mkdirSync(join(file, ".."), { recursive: true, mode: 0o700 });
  const text = `gatebook-key-1:${Buffer.from(seed).toString("hex")}:${identity}\n`;
  writeFileSync(file, text, { mode: 0o600, flag: "wx", flush: true });
  return file;
}

export function keysInEnvironment(): PrivateKeys[] {
  return parseKeys(process.env.GATEBOOK_KEY ?? "");
}

/** The private side of a verifier key, from `GATEBOOK_KEY` or the configuration folder. */
export function findKeys(verifierKey: string): PrivateKeys | undefined {
  const file = keyFileOf(verifierKey);
  const held = [...keysInEnvironment(), ...(existsSync(file) ? parseKeys(readFileSync(file, "utf8")) : [])];
  return held.find(({ seed }) => verifierKeyOf(originOf(verifierKey), seed) === verifierKey);
}

export function requireKeys(verifierKey: string): PrivateKeys {
  const keys = findKeys(verifierKey);
  if (keys) return keys;
  const file = keyFileOf(verifierKey);
  const wrong = process.env.GATEBOOK_KEY ? "GATEBOOK_KEY" : existsSync(file) && file;
  throw new GatebookError({
    rule: wrong ? "wrong-key" : "no-key",
    message: wrong
      ? `${wrong} does not hold the key that signs this ledger, ${verifierKey}.`
      : `Only the holder of the ledger key can write to the log, and there is no key at ${file}.`,
    mend: "The host copies the key file there, or puts its text in GATEBOOK_KEY. Anyone else runs `gatebook check` and offers the work on a branch. If every copy is lost, an owner runs `gatebook rotate --lost`.",
  });
}

function parseKeys(text: string): PrivateKeys[] {
  return [...text.matchAll(SPELLING)].map(([, hex = "", identity = ""]) => ({
    seed: Buffer.from(hex, "hex"),
    identity,
  }));
}

function originOf(verifierKey: string): string {
  return verifierKey.slice(0, verifierKey.indexOf("+"));
}

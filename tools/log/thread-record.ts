// A signed thread record: one JSON file that can be checked with nothing else at hand.
//
//   entries     the thread's own lines of the log, each with its inclusion proof (hashes in hex)
//   context     entry 0, the key rotations, and the people and policy that the thread refers to, likewise
//   files       the text of the thread and its posts, by path; a redacted one is absent
//   checkpoint  the signed checkpoint that the proofs lead to
//   head        a signed note of the thread's last entry
//
// Proofs show that each entry is in the log, and the chain that none is missing before the last. Only the head shows
// that nothing was left off the end, as of its time. Its text is five lines: `gatebook thread head`, the origin, the
// thread's id, its count of entries, and the last one's leaf hash and time.
import { hexToBytes } from "@noble/hashes/utils.js";
import { type Checkpoint, openCheckpoint } from "./checkpoint.ts";
import { sha256Hex } from "./digest.ts";
import { leafHash, leafHashHex, type TreeHead, verifyInclusion } from "./merkle.ts";
import { rotationHolds } from "./rotation.ts";
import { type Fault, openSignedNote } from "./signed-note.ts";

export interface ProvenLine {
  line: string;
  proof: string[];
}

/** A checkpoint, with the lines that lead from the ledger's first key to the one that signed it. */
export interface SignedTree {
  checkpoint: string;
  context: ProvenLine[];
}

export interface ThreadRecord extends SignedTree {
  format: "gatebook-thread-1";
  thread: string;
  head: string;
  entries: ProvenLine[];
  files: Record<string, string>;
}

export interface ThreadHead {
  origin: string;
  thread: string;
  count: number;
  hash: string;
  at: string;
}

export interface CheckedTree {
  /** The verifier keys that lead to the present one, oldest first. */
  keys: string[];
  /** Those from before a key was lost. They vouch for nothing since, but may have signed a thread's head. */
  lostKeys: string[];
  tree: TreeHead;
}

export interface CheckedThread extends ThreadHead, CheckedTree {
  redacted: string[];
}

/** The fields of a log entry that this check reads. */
interface Line {
  seq: number;
  tx: number;
  at: string;
  kind: string;
  id: string | null;
  subject: string;
  prev: string | null;
  data: Record<"origin" | "key" | "ballotKey" | "signature", string> & { lost?: object };
  files: Record<string, string | null>;
}

export function headText({ origin, thread, count, hash, at }: ThreadHead): string {
  return `gatebook thread head\n${origin}\n${thread}\n${count}\n${hash} ${at}\n`;
}

/** The text of a head that one of these keys signed. */
export function openHead(signedNote: string, keys: readonly string[]): string | undefined {
  for (const key of keys.toReversed()) {
    const opened = openSignedNote(signedNote, key);
    if ("text" in opened) return opened.text;
  }
  return undefined;
}

export function checkThreadRecord(record: ThreadRecord): CheckedThread | Fault {
  try {
    return record.format === "gatebook-thread-1" ? check(record) : { fault: "it is not a thread record" };
  } catch {
    return { fault: "it is malformed" };
  }
}

/** Throws on what is malformed. */
export function checkSignedTree({ checkpoint, context }: SignedTree): (CheckedTree & { tree: Checkpoint }) | Fault {
  const chain = keysIn(context.map(({ line }): Line => JSON.parse(line)));
  if ("fault" in chain) return chain;
  const tree = openCheckpoint(checkpoint, chain.keys.at(-1) ?? "");
  if ("fault" in tree) return tree;
  const fault = unproven(context, tree);
  return fault ? { fault } : { ...chain, tree };
}

function check(record: ThreadRecord): CheckedThread | Fault {
  const context = record.context.map(({ line }): Line => JSON.parse(line));
  const entries = record.entries.map(({ line }): Line => JSON.parse(line));
  const signed = checkSignedTree(record);
  if ("fault" in signed) return signed;
  const { keys, lostKeys, tree } = signed;
  const redacted = context.filter(({ kind }) => kind === "redact").flatMap(({ files }) => Object.keys(files));
  const last = record.entries.at(-1)?.line ?? "";
  const head = {
    origin: tree.origin,
    thread: record.thread,
    count: entries.length,
    hash: leafHashHex(last),
    at: entries.at(-1)?.at ?? "",
  };
  const fault =
    unproven(record.entries, tree) ??
    unchained(record, entries) ??
    unlikeItsFile(record, entries, redacted) ??
    unheaded(record.head, head, [...lostKeys, ...keys], entries.at(-1));
  return fault
    ? { fault }
    : { ...head, ...signed, redacted: redacted.filter((path) => path.startsWith(`threads/${record.thread}/`)) };
}

function keysIn([genesis, ...rest]: Line[]): Omit<CheckedTree, "tree"> | Fault {
  if (genesis?.seq !== 0) return { fault: "it does not start with entry 0, which names the key" };
  const keys = [genesis.data.key];
  const lostKeys: string[] = [];
  for (const { seq, tx, data } of rest.filter(({ kind }) => kind === "rotate")) {
    const rotation = { origin: genesis.data.origin, size: tx, key: data.key, ballotKey: data.ballotKey };
    if (data.lost) lostKeys.push(...keys.splice(0));
    else if (!rotationHolds(rotation, data.signature, keys.at(-1) ?? ""))
      return { fault: `the old key did not sign the rotation in entry ${seq}` };
    keys.push(data.key);
  }
  return { keys, lostKeys };
}

function unproven(lines: ProvenLine[], tree: TreeHead): string | undefined {
  for (const { line, proof } of lines) {
    const entry: Line = JSON.parse(line);
    if (!verifyInclusion(leafHash(line), entry.seq, proof.map(hexToBytes), tree))
      return `${nameOf(entry)} was changed: it is not in the signed log`;
  }
  return undefined;
}

function unchained(record: ThreadRecord, entries: Line[]): string | undefined {
  for (const [index, entry] of entries.entries()) {
    const before = entries[index - 1];
    if (entry.subject !== record.thread) return `${nameOf(entry)} is not part of ${record.thread}`;
    if (entry.prev === (before ? leafHashHex(record.entries[index - 1]?.line ?? "") : null)) continue;
    return `something was removed ${before ? `between ${nameOf(before)} and` : "before"} ${nameOf(entry)}`;
  }
  return undefined;
}

function unlikeItsFile({ files }: ThreadRecord, entries: Line[], redacted: string[]): string | undefined {
  const unclaimed = new Set(Object.keys(files));
  for (const entry of entries) {
    for (const [path, sha256] of Object.entries(entry.files)) {
      if (!unclaimed.delete(path) && !redacted.includes(path)) return `the text of ${nameOf(entry)} was removed`;
      if (path in files && sha256Hex(files[path] ?? "") !== sha256) return `the text of ${nameOf(entry)} was changed`;
    }
  }
  return unclaimed.size
    ? `no entry accounts for ${[...unclaimed][0]}: it was added, or its entry was cut from the end`
    : undefined;
}

function unheaded(signedNote: string, head: ThreadHead, keys: string[], last: Line | undefined): string | undefined {
  const signed = openHead(signedNote, keys);
  if (signed === undefined) return "the ledger's key did not sign the thread's head";
  if (signed === headText(head)) return undefined;
  const count = Number(signed.split("\n")[3]);
  if (!(count > head.count)) return "the signed head is not that of these entries";
  return `it was cut from the end${last ? `, after ${nameOf(last)}` : ""}: it has ${head.count} entries, and the signed head counts ${count}`;
}

function nameOf({ id, seq }: Line): string {
  return id ? `${id} (entry ${seq})` : `entry ${seq}`;
}

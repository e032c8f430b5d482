// What a worker left in its copy. Git is never run there, since hooks and settings may have been planted, and no link
// is followed, since it could bring in any file of the host's.

import { accessSync, constants, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { statOf } from "../git/worktree.ts";
import type { Offer, OfferedFile } from "../ledger/offer.ts";
import { readConfined } from "../store/confined.ts";
import { fromRoot, LEDGER } from "../store/log-files.ts";
import { digestOf, type Manifest, PACK_FILE, THROWN_AWAY } from "./scratch.ts";
import { offerHeaderOf } from "./worker-offer.ts";

export interface ReadBack {
  offer: Offer;
  /** A changed record is the only proof of work. */
  proved: boolean;
}

const LITTER = /^(\.DS_Store|__pycache__|\.ipynb_checkpoints|\..*\.sw.|.*~)$/;
const DEEPEST = 32;
const MIB = 2 ** 20;

/** `digests` are those of files that the caller has already hashed, by path under `ledger/`. */
export function readBack(root: string, manifest: Manifest, digests?: ReadonlyMap<string, string>): ReadBack {
  const { base, record } = manifest;
  const isThere = isOpenFolder(root);
  const found = isThere ? changesIn(root, manifest, digests) : [];
  const records = found.filter(({ path }) => path.startsWith("inbox/") && !path.endsWith("/.gitkeep"));
  const blank = records.find(({ path, bytes }) => path === record.path && textOf(bytes) === record.text);
  // A worker may well write its record under a name of its own.
  const kind = new RegExp(`^kind:\\W*${/^kind: (\S+)/m.exec(record.text)?.[1]}\\b`, "im");
  const isReplaced = records.some((file) => file !== blank && kind.test(textOf(file.bytes)));
  const offer: Offer = {
    ...offerHeaderOf(manifest),
    base,
    changes: isReplaced ? found.filter((file) => file !== blank) : found,
    outside: isThere ? readdirSync(root).filter(isStray).slice(0, 20) : [],
  };
  return { offer, proved: records.some((file) => file !== blank) };
}

/** Hidden folders are where agent CLIs keep their own things. */
function isStray(name: string): boolean {
  return ![LEDGER, PACK_FILE, THROWN_AWAY].includes(name) && !name.startsWith(".") && !LITTER.test(name);
}

function changesIn(root: string, { given, limits }: Manifest, digests?: ReadonlyMap<string, string>): OfferedFile[] {
  const unseen = new Map(Object.entries(given));
  const changes: OfferedFile[] = [];
  let room = limits.submissionMiB * MIB;
  for (const [path, stats] of walk(join(root, LEDGER), "", unseen)) {
    const before = unseen.get(path);
    unseen.delete(path);
    if (before && stats.isFile() && digests?.get(path) === before.sha256) continue;
    // Past a limit nothing is read: the size alone has the offer refused.
    const isRead = stats.isFile() && (stats.size <= room || stats.size === before?.size);
    const bytes = isRead ? readConfined(root, fromRoot(path)) : undefined;
    if (bytes && bytes.length === before?.size && digestOf(bytes) === before.sha256) continue;
    const isIrregular = !stats.isFile() || (isRead && !bytes);
    changes.push(isIrregular ? { path, type: "irregular", size: 0 } : { path, type: "file", size: stats.size, bytes });
    room -= stats.size;
    if (changes.length > limits.files) return changes;
  }
  return [...changes, ...[...unseen.keys()].map((path) => ({ path, type: "removed", size: 0 }) as const)];
}

/** The inbox comes first, so that the record is found even in a flood of other files. */
function* walk(ledger: string, folder: string, given: ReadonlyMap<string, unknown>): Generator<[string, Stats]> {
  if (!isOpenFolder(join(ledger, folder))) return;
  const names = readdirSync(join(ledger, folder)).sort((a, b) => Number(b === "inbox") - Number(a === "inbox"));
  for (const name of names) {
    const path = folder ? `${folder}/${name}` : name;
    const stats = statOf(join(ledger, path));
    if (!stats || (LITTER.test(name) && !stats.isDirectory() && !given.has(path))) continue;
    if (!isOpenFolder(join(ledger, path)) || path.split("/").length > DEEPEST) yield [path, stats];
    else if (!LITTER.test(name) || [...given.keys()].some((known) => known.startsWith(`${path}/`))) {
      yield* walk(ledger, path, given);
    }
  }
}

function isOpenFolder(path: string): boolean {
  try {
    if (!statOf(path)?.isDirectory()) return false;
    accessSync(path, constants.R_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function textOf(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes?.subarray(0, MIB));
}

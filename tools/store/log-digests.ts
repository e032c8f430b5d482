// The digests of a log's full files. As git's index does for a working tree, this reads a file only if its stamp is new.
import fs from "node:fs";
import { join } from "node:path";
import { sha256Hex } from "../log/digest.ts";
import { ENTRIES_PER_FILE, FILES_AT_ONCE, LEDGER, logFileOf, type ReadFiles } from "./log-files.ts";
import { openPages, writePages } from "./page-file.ts";

/** A stamp is cheap to get, and changes whenever its file's bytes do. */
export interface Stamps {
  kind: "disk" | "commit";
  /** Undefined for a file that is missing, and null for one whose stamp cannot be relied on. */
  of(path: string): string | null | undefined;
}

/** A file's times may be this coarse, so a second change soon after the first could leave them as they were. */
const COARSEST_TIME_MS = 2000;

export function stampsOnDisk(root: string): Stamps {
  const settled = Date.now() - COARSEST_TIME_MS;
  const folder = join(root, LEDGER);
  const of = (path: string): string | null | undefined => {
    try {
      const { ino, size, mtimeMs, ctimeMs } = fs.statSync(`${folder}/${path}`);
      return Math.max(mtimeMs, ctimeMs) < settled ? `${ino} ${size} ${mtimeMs} ${ctimeMs}` : null;
    } catch {
      return undefined;
    }
  };
  return { kind: "disk", of };
}

/** By path, in the log's order. Nothing if a file is missing. */
export function digestsOf(
  folder: string,
  stamps: Stamps,
  read: ReadFiles,
  size: number,
  saves: boolean,
): Map<string, string> | undefined {
  const memory = join(folder, `digests-${stamps.kind}`);
  const known = new Map<string | null, string>(JSON.parse(openPages(memory)?.(0) ?? "[]"));
  const files: { path: string; stamp: string | null; digest: string | undefined }[] = [];
  for (let first = 0; first + ENTRIES_PER_FILE <= size; first += ENTRIES_PER_FILE) {
    const path = logFileOf(first);
    const stamp = stamps.of(path);
    if (stamp === undefined) return undefined;
    files.push({ path, stamp, digest: known.get(stamp) });
  }

  const unknown = files.filter(({ digest }) => !digest);
  for (let first = 0; first < unknown.length; first += FILES_AT_ONCE) {
    const round = unknown.slice(first, first + FILES_AT_ONCE);
    const found = read(round.map(({ path }) => path));
    if (found.includes(undefined)) return undefined;
    for (const [index, file] of round.entries()) file.digest = sha256Hex(found[index] as Buffer);
  }
  if (saves && unknown.some(({ stamp }) => stamp)) {
    const pairs = files.flatMap(({ stamp, digest }) => (stamp ? [[stamp, digest]] : []));
    writePages(memory, [Buffer.from(JSON.stringify(pairs))]);
  }
  return new Map(files.map(({ path, digest }) => [path, digest as string]));
}

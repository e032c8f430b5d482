// A worker's scratch copy: the part of the ledger that its cell needs, its pack, and its record to fill in.

import fs from "node:fs";
import { dirname, join } from "node:path";
import type { Limits, Policy } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { GATEBOOK, shellWord } from "../engines/launch.ts";
import { REDUCER_EMAIL } from "../git/git.ts";
import type { State } from "../ledger/state.ts";
import { sha256Hex } from "../log/digest.ts";
import { type Assignment, packOf, type ReadFiles } from "../packs/pack.ts";
import { CHECKPOINT, ENTRIES_PER_FILE, fromRoot, logFileOf } from "../store/log-files.ts";
import { copySnapshot, type Ledger } from "../store/open.ts";
import { MANIFEST_FILE, OWN_FOLDER } from "./find-copy.ts";

/** The ledger at one moment. */
export interface CurrentLedger {
  /** The folder that holds `ledger/`. */
  root: string;
  state: State;
  read: ReadFiles;
  /** The files of the log, with its checkpoint. */
  log(): ReadonlyMap<string, Uint8Array>;
}

/** What a copy was made from. The runner keeps its own, since a worker can change the one in the copy. */
export interface Manifest extends Pick<Assignment, "subject" | "role" | "agent"> {
  base: number;
  limits: Limits;
  /** What its tools obey, which a blind copy has no log to say. */
  policy: Pick<Policy, "allowedHosts" | "catalogues" | "runtimes" | "sandbox">;
  /** What its pack lets it write, besides its record. */
  writes: string[];
  blind: boolean;
  record: { path: string; text: string };
  /** By path under `ledger/`. */
  given: Record<string, { size: number; sha256: string }>;
}

export const PACK_FILE = "PACK.md";
export const THROWN_AWAY = "scratch";

/** Larger files, and the log, stay out of the copy's git history: compressing them would be most of its cost. */
const LARGEST_TRACKED = 256 * 1024;

export async function makeCopy(root: string, current: CurrentLedger, cell: Assignment): Promise<Manifest> {
  const { state } = current;
  const { text, record, files, writes, blind } = packOf(state, cell, current.read);
  const { limits, allowedHosts, catalogues, runtimes, sandbox } = policyOf(state);
  const given = new Map([...files, ...(blind ? [] : current.log())]);
  const manifest: Manifest = {
    subject: cell.subject,
    role: cell.role,
    agent: cell.agent,
    base: state.size,
    limits,
    policy: { allowedHosts, catalogues, runtimes, sandbox },
    writes,
    blind,
    record,
    given: Object.fromEntries(
      [...given].map(([path, bytes]) => [path, { size: bytes.length, sha256: digestOf(bytes) }]),
    ),
  };
  for (const [path, bytes] of given) put(root, fromRoot(path), bytes);
  put(root, fromRoot(record.path), record.text);
  put(root, PACK_FILE, text);
  put(root, MANIFEST_FILE, JSON.stringify(manifest));
  putGatebook(join(root, OWN_FOLDER));
  fs.mkdirSync(join(root, THROWN_AWAY));
  await commitCopy(root, files);
  if (!blind) copySnapshot(current.root, root);
  return manifest;
}

/** Gives a folder under `folder` whose one program is this very Gatebook. */
export function putGatebook(folder: string): string {
  put(folder, "bin/gatebook", `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(GATEBOOK)} "$@"\n`, 0o755);
  if (process.platform === "win32")
    put(folder, "bin/gatebook.cmd", `@"${process.execPath}" "${GATEBOOK}" %*\r\n`, 0o755);
  return join(folder, "bin");
}

/** An agent CLI, and the git that it calls, obey the hidden files of their folder before any sandbox starts. */
export async function resetHiddenFiles(root: string): Promise<void> {
  const hidden = fs.readdirSync(root).filter((name) => name.startsWith(".") && name !== OWN_FOLDER);
  for (const name of hidden) fs.rmSync(join(root, name), { recursive: true, force: true });
  await commitCopy(root, new Map());
}

export function put(root: string, path: string, content: string | Uint8Array, mode = 0o644): void {
  fs.mkdirSync(dirname(join(root, path)), { recursive: true });
  fs.writeFileSync(join(root, path), content, { mode, flag: "wx" });
}

/** The full files of the log are the same bytes from one copy to the next. */
const digests = new WeakMap<Uint8Array, string>();

export function digestOf(bytes: Uint8Array): string {
  const digest = digests.get(bytes) ?? sha256Hex(bytes);
  digests.set(bytes, digest);
  return digest;
}

/** Agents expect a repository, in which `git status` and `git diff` show their own work. */
async function commitCopy(dir: string, files: ReadonlyMap<string, Uint8Array>): Promise<void> {
  const { default: git } = await import("isomorphic-git");
  await git.init({ fs, dir, defaultBranch: "work" });
  const isTracked = (path: string): boolean => (files.get(path)?.length ?? 0) <= LARGEST_TRACKED;
  const paths = [...files.keys()];
  const untracked = [
    PACK_FILE,
    ".*",
    THROWN_AWAY,
    fromRoot("log"),
    ...paths.filter((path) => !isTracked(path)).map(fromRoot),
  ];
  put(dir, ".git/info/exclude", untracked.map((path) => `/${path.replaceAll("[", "\\[")}\n`).join(""));
  const cache = {};
  await git.add({ fs, dir, cache, force: true, filepath: paths.filter(isTracked).map(fromRoot) });
  await git.commit({
    fs,
    dir,
    cache,
    message: "The ledger as given",
    author: { name: "Gatebook", email: REDUCER_EMAIL },
  });
}

export function ledgerOnDisk({ root, state, read }: Ledger): CurrentLedger {
  const count = Math.ceil(state.size / ENTRIES_PER_FILE);
  const log = [CHECKPOINT, ...Array.from({ length: count }, (_, index) => logFileOf(index * ENTRIES_PER_FILE))];
  return {
    root,
    state,
    read: (paths) => paths.map((path) => read(path)),
    log: () => new Map(log.map((path) => [path, read(path) as Uint8Array])),
  };
}

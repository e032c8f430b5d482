import type { Content } from "../git/fast-import.ts";
import type { Repository } from "../git/git.ts";
import { firstParents } from "../git/history.ts";
import { diffTrees, isRegular, type Leaf, listTree, lookUp, readBlobs } from "../git/objects.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { sha256Hex } from "../log/digest.ts";
import { viewsOf } from "../report/views.ts";
import { CHECKPOINT, fromRoot, LEDGER, underLedger } from "./log-files.ts";
import type { SignedLog } from "./signed-log.ts";
import { headChecks } from "./thread-heads.ts";

/** A path, from the root, at which a commit is not what the log describes. */
export interface Mismatch {
  path: string;
  found: Leaf | undefined;
  /**
   * The hash of a submitted file, the text of a generated one, or a test of a signed thread head. Undefined for a file
   * that the log does not know.
   */
  expected: { sha256: string } | { text: string } | { holds(bytes: Buffer): boolean } | undefined;
}

const BYTES_AT_ONCE = 64 * 2 ** 20;

/** The entry that last wrote each file that should exist, by path under `ledger/`. */
export function filesInLog(entries: readonly LedgerEntry[]): Map<string, { sha256: string; seq: number }> {
  const files = new Map<string, { sha256: string; seq: number }>();
  for (const [seq, entry] of entries.entries()) {
    for (const [path, sha256] of Object.entries(entry.files)) {
      if (sha256 === null) files.delete(path);
      else files.set(path, { sha256, seq });
    }
  }
  return files;
}

/** Compares commits with the log. Given a commit that is known to be intact, it looks only at later changes. */
export function mismatchFinder(
  repository: Repository,
  signed: SignedLog,
  state: State,
  known?: { commit: string; size: number },
): (commit: string) => Mismatch[] {
  const digests = new Map<string, string>();
  let [recent, whole]: (Map<string, Mismatch["expected"]> | undefined)[] = [];
  return (commit) => {
    if (commit === known?.commit) return [];
    const tree = listTree(repository, commit, LEDGER);
    const changed = known && [
      ...diffTrees(repository, known.commit, commit, LEDGER).map(({ path }) => path),
      ...signed.log.entries(known.size).flatMap(({ files }) => Object.keys(files).map(fromRoot)),
    ];
    // Another reducer's commits change only what their entries describe, so the older entries are seldom needed.
    recent ??= describedBy(signed, state, known?.size ?? 0);
    if (changed?.some((path) => !recent?.has(path))) whole ??= describedBy(signed, state, 0);
    const expectations = whole ?? recent;
    const suspects = changed ?? [...tree.keys(), ...expectations.keys()];
    const rows = [...new Set(suspects)].map((path) => ({
      path,
      found: tree.get(path),
      expected: expectations.get(path),
    }));
    digestBlobs(
      repository,
      rows.flatMap(({ found, expected }) => (found && expected ? found.oid : [])),
      digests,
    );
    return rows.filter(({ found, expected }) => {
      if (!found || !expected) return found !== expected;
      if ("holds" in expected)
        return !isRegular(found) || !expected.holds(readBlobs(repository, [found.oid])[0] as Buffer);
      const sha256 = "text" in expected ? sha256Hex(expected.text) : expected.sha256;
      return !isRegular(found) || digests.get(found.oid) !== sha256;
    });
  };
}

/** What the entries from `since` on have left at each path that they wrote. */
function describedBy({ log, signedNote }: SignedLog, state: State, since: number): Map<string, Mismatch["expected"]> {
  const entries = log.entries(since);
  const written = [...viewsOf(state, entries), ...log.files(since), [CHECKPOINT, signedNote] as const];
  return new Map<string, Mismatch["expected"]>([
    ...[...filesInLog(entries)].map(([path, { sha256 }]) => [fromRoot(path), { sha256 }] as const),
    ...written.map(([path, text]) => [fromRoot(path), { text }] as const),
    ...[...headChecks(state)].map(([path, holds]) => [fromRoot(path), { holds }] as const),
  ]);
}

/** Adds the SHA-256 of each blob to `digests`, holding about `BYTES_AT_ONCE` in memory at a time. */
function digestBlobs(repository: Repository, oids: readonly string[], digests: Map<string, string>): void {
  const rounds: string[][] = [];
  let room = 0;
  for (const blob of lookUp(
    repository,
    [...new Set(oids)].filter((oid) => !digests.has(oid)),
  )) {
    if (!blob) continue;
    if (blob.size >= room) {
      rounds.push([]);
      room = BYTES_AT_ONCE;
    }
    rounds.at(-1)?.push(blob.oid);
    room -= blob.size;
  }
  for (const round of rounds) {
    for (const [index, bytes] of readBlobs(repository, round).entries()) {
      if (bytes) digests.set(round[index] as string, sha256Hex(bytes));
    }
  }
}

/** What undoes a commit's mismatches. A filed file's true bytes are sought in its history, and in the last intact commit. */
export function repairsOf(
  repository: Repository,
  commit: string,
  mismatches: readonly Mismatch[],
  lastIntact: string | undefined,
): { repairs: Map<string, Content>; lost: string[] } {
  const repairs = new Map<string, Content>();
  const lost: string[] = [];
  for (const { path, expected } of mismatches) {
    if (!expected || "text" in expected) {
      repairs.set(path, expected ? Buffer.from(expected.text) : null);
      continue;
    }
    const places = [lastIntact ?? [], firstParents(repository, commit, undefined, path).map(({ oid }) => oid)].flat();
    const versions = readBlobs(
      repository,
      places.map((place) => `${place}:${path}`),
    );
    const original = versions.find(
      (bytes) => bytes && ("holds" in expected ? expected.holds(bytes) : sha256Hex(bytes) === expected.sha256),
    );
    if (original) repairs.set(path, original);
    else lost.push(underLedger(path));
  }
  return { repairs, lost };
}

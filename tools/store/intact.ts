// Anyone with push rights can commit anything to the ledger's branch. This finds the last intact commit: one whose
// `ledger/` is exactly what the signed log describes.

import { GatebookError } from "../core/diagnostic.ts";
import type { Content } from "../git/fast-import.ts";
import { fromTop, type Repository, topOf } from "../git/git.ts";
import { type Commit, firstParents, readCommit } from "../git/history.ts";
import { diffTrees, listTree, lookUp, readBlobs } from "../git/objects.ts";
import { breaksIn, keysInCustody } from "../ledger/custody.ts";
import type { State } from "../ledger/state.ts";
import { openCheckpoint, readUnverifiedCheckpoint } from "../log/checkpoint.ts";
import type { TreeHead } from "../log/merkle.ts";
import { parseSignedNote } from "../log/signed-note.ts";
import { damagedLog } from "./entries.ts";
import { lastIntact } from "./intact-cache.ts";
import { findKeys } from "./keys.ts";
import type { Stamps } from "./log-digests.ts";
import { CHECKPOINT, claimedSize, fromRoot, LEDGER, type ReadFiles } from "./log-files.ts";
import { type Mismatch, mismatchFinder, repairsOf } from "./mismatches.ts";
import { noLedger } from "./open.ts";
import { openSignedLog, type SignedLog } from "./signed-log.ts";
import { Snapshot, snapshotFolder } from "./snapshot.ts";

export interface IntactLedger extends SignedLog {
  state: State;
  /** The intact commit: the newest one that the log describes, or else the one that brought the log. */
  commit: string;
  /** What turns the tip's `ledger/` into the one that the log describes, by path from the root. */
  restore: Map<string, Content>;
  /** Files that the log knows and no commit holds. */
  lost: string[];
  /** Set if the commit that brought the log has other changes too, as when it was amended or squashed. */
  amended?: { commit: Commit; files: Mismatch[] };
  /** The later commits that touch `ledger/`, oldest first. */
  direct: Commit[];
}

interface Candidate {
  commit: string;
  signedNote: Buffer | undefined;
}

/** It writes nothing unless it `saves` the snapshot. */
export function findIntactLedger(repository: Repository, tip: string, { saves = false } = {}): IntactLedger {
  const bound = cachedBehind(repository, tip);
  if (bound !== tip) refuseIfMoved(repository, tip);
  const newer = bound === tip ? [] : firstParents(repository, tip, bound, LEDGER);
  const commits = [...newer.map(({ oid }) => oid), ...(bound ? [bound] : [])];
  const signedNotes = readBlobs(
    repository,
    commits.map((oid) => `${oid}:${fromRoot(CHECKPOINT)}`),
  );
  const candidates = commits.map((commit, index) => ({
    commit,
    signedNote: signedNotes[index],
  }));
  const older = bound ? readUnverifiedCheckpoint(signedNotes.at(-1)?.toString() ?? "") : undefined;
  const known = bound && older && !("fault" in older) ? { commit: bound, ...older } : undefined;

  const signed = trueLog(repository, candidates, known, saves);
  const state = signed.log.fold();
  const mismatchesAt = mismatchFinder(repository, signed, state, known);
  const withThisLog = candidates
    .filter(({ signedNote }) => signedNote?.toString() === signed.signedNote)
    .map(({ commit }) => commit);
  const intact = withThisLog.find((oid) => mismatchesAt(oid).length === 0);
  const commit = intact ?? (withThisLog.at(-1) as string);
  const direct = newer.slice(0, commits.indexOf(commit)).reverse();

  const undone = direct.length > 0 ? diffTrees(repository, tip, commit, LEDGER) : [];
  const restore = new Map<string, Content>(undone.map(({ path, after }) => [path, after ?? null]));
  if (intact) return { ...signed, state, commit, restore, lost: [], direct };
  const files = mismatchesAt(commit);
  const { repairs, lost } = repairsOf(repository, commit, files, lastIntact(repository));
  return {
    ...signed,
    state,
    commit,
    restore: new Map([...restore, ...repairs]),
    lost,
    amended: { commit: readCommit(repository, commit), files },
    direct,
  };
}

/** Where the branch has its ledger in another folder, putting it back in this one would make two. */
function refuseIfMoved(repository: Repository, tip: string): void {
  const checkpoint = fromRoot(CHECKPOINT);
  if (lookUp(repository, [`${tip}:${checkpoint}`])[0]) return;
  const elsewhere = [...listTree(topOf(repository), tip, ".").keys()].find((path) =>
    `/${path}`.endsWith(`/${checkpoint}`),
  );
  if (!elsewhere) return;
  throw new GatebookError({
    rule: "moved",
    message: `The ledger's branch has the ledger in ${elsewhere.slice(0, -CHECKPOINT.length)}, and here it is in ${fromTop(repository, LEDGER)}/.`,
    mend: "If you have moved it, commit the move on that branch and push it. If somebody else has, run `git pull`.",
  });
}

export function filesAt(repository: Repository, commit: string): ReadFiles {
  return (paths) =>
    readBlobs(
      repository,
      paths.map((path) => `${commit}:${fromRoot(path)}`),
    );
}

/** A blob's id is its stamp. */
function snapshotOfCommit(repository: Repository, commit: string, saves: boolean): Snapshot | undefined {
  const folder = snapshotFolder(repository.root);
  const stamps = (): Stamps => {
    const files = listTree(repository, commit, fromRoot("log"));
    return { kind: "commit", of: (path) => files.get(fromRoot(path))?.oid };
  };
  return folder ? new Snapshot(folder, stamps, saves) : undefined;
}

/**
 * The longest log that is validly signed. Anyone can sign a log with a key of their own, so a log under a key that this
 * machine holds comes first.
 */
function trueLog(
  repository: Repository,
  candidates: Candidate[],
  older: TreeHead | undefined,
  saves: boolean,
): SignedLog {
  const sizeOf = ({ signedNote }: Candidate): number => claimedSize(signedNote) ?? 0;
  const longestFirst = candidates
    .filter(({ signedNote }) => signedNote)
    .sort((one, other) => sizeOf(other) - sizeOf(one));
  if (longestFirst.length === 0) throw noLedger("The ledger's branch has no commit with a log in it.");

  const faults: (Candidate & { fault: string })[] = [];
  const otherSigners = new Set<string>();
  let found: SignedLog | undefined;
  for (const candidate of longestFirst) {
    // This signer's longest log was not ours, so its shorter ones are not either.
    if (otherSigners.has(signerOf(candidate))) continue;
    const { commit, signedNote } = candidate;
    const signed = openSignedLog(
      filesAt(repository, commit),
      signedNote,
      snapshotOfCommit(repository, commit, saves),
      older,
    );
    if ("fault" in signed) {
      faults.push({ ...candidate, ...signed });
    } else if (isInOurCustody(signed)) {
      found = signed;
      break;
    } else {
      found ??= signed;
      otherSigners.add(signerOf(candidate));
    }
  }
  // To build on a shorter log than one that the key has signed would publish two checkpoints that disagree.
  const key = found?.keys.at(-1);
  const broken = faults.find((one) => !key || (sizeOf(one) > (found?.log.size ?? 0) && isSignedWith(one, key)));
  if (broken) throw damagedLog(`in commit ${broken.commit.slice(0, 12)}, ${broken.fault}`);
  return found as SignedLog;
}

function isInOurCustody({ log, keys }: SignedLog): boolean {
  const breaks = breaksIn(log.keyEntries(), (size) => log.entries(0, size));
  return keysInCustody(keys, breaks).some(findKeys);
}

/** The names and ids of the keys that claim to have signed. */
function signerOf({ signedNote }: Candidate): string {
  const parsed = parseSignedNote(signedNote?.toString() ?? "");
  return "fault" in parsed ? "" : parsed.signatures.map(({ name, id }) => `${name} ${id}`).join();
}

function isSignedWith({ signedNote }: Candidate, key: string): boolean {
  return !("fault" in openCheckpoint(signedNote?.toString() ?? "", key));
}

/** The cached intact commit, if it is the tip or one of the tip's first-parent ancestors. */
function cachedBehind(repository: Repository, tip: string): string | undefined {
  const cached = lastIntact(repository, tip);
  if (!cached || cached === tip) return cached;
  return firstParents(repository, tip, cached).at(-1)?.parents[0] === cached ? cached : undefined;
}

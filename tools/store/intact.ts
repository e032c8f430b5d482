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
import type { MerkleTree, TreeHead } from "../log/merkle.ts";
import { parseSignedNote } from "../log/signed-note.ts";
import { type IntactCommit, lastIntact } from "./intact-cache.ts";
import { findKeys } from "./keys.ts";
import { CHECKPOINT, claimedSize, fromRoot, LEDGER, type ReadFiles } from "./log-files.ts";
import { type Mismatch, mismatchFinder, repairsOf } from "./mismatches.ts";
import { damagedLog, noLedger, stateOf } from "./open.ts";
import { openSignedLog, type SignedLog } from "./signed-log.ts";

export interface IntactLedger {
  log: SignedLog;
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
  commit: Commit;
  signedNote: Buffer | undefined;
  tree: MerkleTree | undefined;
}

export function findIntactLedger(repository: Repository, tip: string): IntactLedger {
  const cached = cachedBehind(repository, tip);
  if (cached?.commit !== tip) refuseIfMoved(repository, tip);
  const bound = cached?.commit;
  const commits = [...firstParents(repository, tip, bound, LEDGER), ...(bound ? [readCommit(repository, bound)] : [])];
  const signedNotes = readBlobs(
    repository,
    commits.map(({ oid }) => `${oid}:${fromRoot(CHECKPOINT)}`),
  );
  const candidates = commits.map((commit, index) => ({
    commit,
    signedNote: signedNotes[index],
    tree: commit.oid === bound ? cached?.tree : undefined,
  }));
  const older = bound ? readUnverifiedCheckpoint(signedNotes.at(-1)?.toString() ?? "") : undefined;
  const known = bound && older && !("fault" in older) ? { commit: bound, ...older } : undefined;

  const log = trueLog(repository, candidates, known);
  const state = stateOf(log.entries);
  const mismatchesAt = mismatchFinder(repository, log, state, known);
  const withThisLog = candidates
    .filter(({ signedNote }) => signedNote?.toString() === log.signedNote)
    .map(({ commit }) => commit);
  const intact = withThisLog.find(({ oid }) => mismatchesAt(oid).length === 0);
  const commit = intact ?? (withThisLog.at(-1) as Commit);
  const direct = commits.slice(0, commits.indexOf(commit)).reverse();

  const undone = direct.length > 0 ? diffTrees(repository, tip, commit.oid, LEDGER) : [];
  const restore = new Map<string, Content>(undone.map(({ path, after }) => [path, after ?? null]));
  if (intact) return { log, state, commit: commit.oid, restore, lost: [], direct };
  const files = mismatchesAt(commit.oid);
  const { repairs, lost } = repairsOf(repository, commit.oid, files, lastIntact(repository)?.commit);
  return {
    log,
    state,
    commit: commit.oid,
    restore: new Map([...restore, ...repairs]),
    lost,
    amended: { commit, files },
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

/**
 * The longest log that is validly signed. Anyone can sign a log with a key of their own, so a log under a key that this
 * machine holds comes first.
 */
function trueLog(repository: Repository, candidates: Candidate[], older: TreeHead | undefined): SignedLog {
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
    const log = openSignedLog(filesAt(repository, candidate.commit.oid), older, candidate.tree);
    if ("fault" in log) {
      faults.push({ ...candidate, ...log });
    } else if (keysInCustody(log.keys, breaksIn(log.entries)).some(findKeys)) {
      found = log;
      break;
    } else {
      found ??= log;
      otherSigners.add(signerOf(candidate));
    }
  }
  // To build on a shorter log than one that the key has signed would publish two checkpoints that disagree.
  const key = found?.keys.at(-1);
  const broken = faults.find((one) => !key || (sizeOf(one) > (found?.lines.length ?? 0) && isSignedWith(one, key)));
  if (broken) throw damagedLog(`in commit ${broken.commit.oid.slice(0, 12)}, ${broken.fault}`);
  return found as SignedLog;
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
function cachedBehind(repository: Repository, tip: string): IntactCommit | undefined {
  const cached = lastIntact(repository);
  if (!cached || cached.commit === tip) return cached;
  return firstParents(repository, tip, cached.commit).at(-1)?.parents[0] === cached.commit ? cached : undefined;
}

// Files on disk that finish or mend direct commits land with them, so that no record lands twice.
import { fileOf } from "../core/state.ts";
import { type Difference, lookUp } from "../git/objects.ts";
import type { Offer } from "../ledger/offer.ts";
import { wasCommittedHere } from "../store/confirmed.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Landing } from "./landing.ts";
import { landsOnce, type Step } from "./net-changes.ts";
import type { Result } from "./results.ts";
import { consume, readWorkingTree, type WorkingTree } from "./working-tree.ts";

/**
 * For an owner who commits as they write. Gives nothing if the commits are to be judged alone: an unfinished file on disk
 * does not hold them back, unless it is a later version of one of their records.
 */
export async function offerWithWorkingTree(
  landing: Landing,
  steps: Step[],
  committed: Offer,
): Promise<Result | undefined> {
  const isHosts = ({ commit, isOwners, base }: Step): boolean =>
    isOwners && base === undefined && wasCommittedHere(landing.repository, commit.oid);
  if (!steps.every(isHosts)) return undefined;
  const { offer: onDisk, head } = readWorkingTree(landing);
  if (head !== landing.tip || !("changes" in onDisk) || onDisk.changes.length === 0) return undefined;
  const changes = overlaid(landing, committed.changes, onDisk.changes);
  const result = await landing.offer({ ...onDisk, source: `${committed.source}, with the working tree`, changes });
  if (result.result === "landed") consume(landing, onDisk);
  const isMending = committed.changes.some((change) => landsOnce(fromRoot(change.path)) && !changes.includes(change));
  return result.result === "landed" || isMending ? result : undefined;
}

/** The edits on disk to records and evidence that these commits brought, and that are checked out as they brought them. */
export function mendsIn(
  { repository }: Landing,
  { offer, fork }: WorkingTree,
  differences: Difference[],
): Offer["changes"] {
  const brought = new Map(
    differences.flatMap(({ path, after }) => (after && landsOnce(path) ? [[path, after.oid]] : [])),
  );
  const edits = "changes" in offer ? offer.changes.filter(({ path }) => brought.has(fromRoot(path))) : [];
  const checkedOut = lookUp(
    repository,
    edits.map(({ path }) => `${fork}:${fromRoot(path)}`),
  );
  return edits.filter(({ path }, index) => checkedOut[index]?.oid === brought.get(fromRoot(path)));
}

/**
 * Commits that were merged, rebased or pulled keep their author's rights, and take only the mends from the disk. Gives
 * nothing if they are to be judged as they are: only an owner's own work is given up for a removal, or for a mend that fails.
 */
export async function offerAsMended(
  landing: Landing,
  steps: Step[],
  committed: Offer,
  edits: Offer["changes"],
): Promise<Result | undefined> {
  const isOwners = steps.every((step) => step.isOwners);
  const mends = edits.filter(({ type }) => isOwners || type !== "removed");
  if (mends.length === 0) return undefined;
  const source = `${committed.source}, as mended in the working tree`;
  const changes = overlaid(landing, committed.changes, mends);
  const result = await landing.offer({ ...committed, source, changes }, { commit: steps.at(-1)?.commit.oid });
  if (result.result === "landed") consume(landing, { ...committed, changes: mends });
  return result.result === "landed" || isOwners ? result : undefined;
}

/** The last version of each file. One that came and went is left out. */
function overlaid({ state }: Landing, earlier: Offer["changes"], later: Offer["changes"]): Offer["changes"] {
  const latest = new Map([...earlier, ...later].map((change) => [change.path, change]));
  return [...latest.values()].filter(({ path, type }) => type !== "removed" || fileOf(state, path));
}

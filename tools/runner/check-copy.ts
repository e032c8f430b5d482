// `gatebook check` in a scratch copy: the reducer's own judgement, with a worker's rights, from the copy's log.
import { join } from "node:path";
import { wrongCall } from "../core/diagnostic.ts";
import { readJson } from "../engines/watch.ts";
import { MerkleTree } from "../log/merkle.ts";
import { EMPTY_RUN, type RunState } from "../planner/run-state.ts";
import { Log } from "../store/log.ts";
import { filesOnDisk, type Ledger, openLedger } from "../store/open.ts";
import { snapshotOfDisk } from "../store/snapshot.ts";
import { DryRun } from "../writer/dry-run.ts";
import type { Reduction } from "../writer/results.ts";
import { checkBlind } from "./check-blind.ts";
import { MANIFEST_FILE } from "./find-copy.ts";
import { readBack } from "./read-back.ts";
import type { Manifest } from "./scratch.ts";

export async function checkCopy(root: string): Promise<Reduction> {
  const manifest = readJson<Manifest>(join(root, MANIFEST_FILE));
  if (!manifest?.record)
    throw wrongCall(`${MANIFEST_FILE} has been changed, so this copy cannot be checked.`, "Undo the change.");
  // These come from the worker's own folder, so they serve only its own check. The runner reads every file.
  const digests = snapshotOfDisk(root)?.digests(filesOnDisk(root), manifest.base);
  return checkWork(root, manifest, () => openLedger(root), digests);
}

/** `open` gives the copy's ledger, and is not called for a blind copy. `digests` are those of files that need no reading. */
export async function checkWork(
  root: string,
  manifest: Manifest,
  open: () => Ledger,
  digests?: ReadonlyMap<string, string>,
): Promise<Reduction> {
  const { offer } = readBack(root, manifest, digests);
  if (manifest.blind) {
    const notices = ["This copy has no log, so only its records' form, facts and pointers were checked."];
    return { submissions: [await checkBlind(root, offer, manifest)], notices, size: manifest.base };
  }
  const dryRun = new CopyDryRun(open());
  return { submissions: [await dryRun.offer(offer)], notices: [], size: dryRun.state.size };
}

/** Reads filed files from the disk, since the copy's git is not to be run. */
export class CopyDryRun extends DryRun {
  constructor(private readonly ledger: Ledger) {
    const { root, state } = ledger;
    super({ root, gitDir: "", commonDir: "" }, undefined, { state, log: new Log(), tree: new MerkleTree() });
  }

  protected override runState(): RunState {
    return EMPTY_RUN;
  }

  override read(paths: readonly string[]): (Uint8Array | undefined)[] {
    return paths.map((path) => this.ledger.read(path));
  }
}

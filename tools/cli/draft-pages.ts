import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { draftPath } from "../conveyor/state.ts";
import { sha256Hex } from "../log/digest.ts";
import { findCopy } from "../runner/find-copy.ts";
import { CHECKPOINT, fromRoot } from "../store/log-files.ts";
import { filesOnDisk, findRoot, ledgerIn } from "../store/open.ts";
import { snapshotOfDisk } from "../store/snapshot.ts";
import type { Reduction } from "../writer/results.ts";

/** The page counts of the drafts that `check` would land. Most checks have none, and are spared loading Typst. */
export async function draftPages(dir: string, { submissions }: Reduction): Promise<string[]> {
  if (submissions.length === 0 || submissions.some(({ result }) => result === "refused")) return [];
  const root = findCopy(dir) ?? findRoot(dir);
  const isThere = (path: string): boolean => existsSync(`${root}/${fromRoot(path)}`);
  // A blind copy has no log.
  const ideas = isThere(CHECKPOINT) && isThere("ideas") ? readdirSync(join(root, fromRoot("ideas"))) : [];
  const drafts = ideas.map(draftPath).filter(isThere);
  if (drafts.length === 0) return [];
  const ledger = ledgerIn(root, filesOnDisk(root), snapshotOfDisk(root, { saves: false }));
  const isChanged = (path: string): boolean =>
    sha256Hex(ledger.read(path) ?? "") !== ledger.state.files.get(path)?.sha256;
  return drafts.some(isChanged) ? (await import("../exporter/page-count.ts")).pageCounts(ledger) : [];
}

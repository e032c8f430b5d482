import { existsSync } from "node:fs";
import { join } from "node:path";
import { tryGit } from "../git/git.ts";
import { findCopy } from "../runner/check-copy.ts";
import { CHECKPOINT, fromRoot } from "../store/log-files.ts";
import { findRoot, openLedger } from "../store/open.ts";
import type { Reduction } from "../writer/results.ts";

/** The page counts of the drafts that `check` would land. Most checks have none, and are spared loading Typst. */
export async function draftPages(dir: string, { submissions }: Reduction): Promise<string[]> {
  if (submissions.length === 0 || submissions.some(({ result }) => result === "refused")) return [];
  const copy = findCopy(dir);
  const root = copy ?? findRoot(dir);
  // A scratch copy's git is not to be run, and a blind copy has no log.
  const mayHaveDraft = copy
    ? existsSync(join(root, fromRoot(CHECKPOINT)))
    : String(tryGit({ root }, ["status", "--porcelain", "-uall", "--", fromRoot("ideas")]).stdout).includes(
        "/draft.md",
      );
  return mayHaveDraft ? (await import("../exporter/page-count.ts")).pageCounts(openLedger(root)) : [];
}

import { hasCode } from "../../core/diagnostic.ts";
import { findRepository, type Repository } from "../../git/git.ts";
import { statusOf } from "../../report/status.ts";
import { statusBlocks } from "../../report/status-text.ts";
import { findCopy } from "../../runner/find-copy.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import { knownRun } from "../../store/run-ref.ts";
import { aligned } from "../aligned.ts";
import type { Call, Reply } from "../command.ts";

export function run({ dir, json }: Call): Reply {
  const { root, state } = openLedger(dir);
  const status = statusOf(state, now(), knownRun(repositoryOf(root), state));
  const blocks = json ? [] : statusBlocks(status).map((block) => (typeof block === "string" ? block : aligned(block)));
  return { json: status, text: blocks.join("\n\n") };
}

/** A ledger can be read without git. Only what the runner has spent is then unknown. */
function repositoryOf(root: string): Repository | undefined {
  try {
    return findCopy(root) ? undefined : findRepository(root);
  } catch (error) {
    if (hasCode(error, "git-missing")) return undefined;
    throw error;
  }
}

import { findRepository } from "../../git/git.ts";
import { statusOf } from "../../report/status.ts";
import { statusBlocks } from "../../report/status-text.ts";
import { findCopy } from "../../runner/check-copy.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import { knownRun } from "../../store/run-ref.ts";
import { aligned } from "../aligned.ts";
import type { Call, Reply } from "../command.ts";

export function run({ dir, json }: Call): Reply {
  const { root, state } = openLedger(dir);
  const status = statusOf(state, now(), knownRun(findCopy(root) ? undefined : findRepository(root), state));
  const blocks = json ? [] : statusBlocks(status).map((block) => (typeof block === "string" ? block : aligned(block)));
  return { json: status, text: blocks.join("\n\n") };
}

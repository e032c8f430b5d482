import { policyOf } from "../../core/state.ts";
import { findRepository } from "../../git/git.ts";
import { plan } from "../../planner/plan.ts";
import { EMPTY_RUN } from "../../planner/run-state.ts";
import { planHeadline, planMatrix, planReasons, reasonRow } from "../../report/plan-text.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import { lastSeenRun } from "../../store/run-ref.ts";
import { aligned } from "../aligned.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";

export function run({ dir, options }: Call<{ k?: string; explain?: boolean }>): Reply {
  const k = countOf("--k", options.k, 256);
  const { root, state } = openLedger(dir);
  const repository = findRepository(root);
  const batch = plan(state, repository ? lastSeenRun(repository) : EMPTY_RUN, now(), { k });
  const [left, policy] = [batch.left(), policyOf(state)];
  const detail = options.explain ? aligned(planReasons(batch, left).map((reason) => reasonRow(policy, reason))) : "";
  const hint = left.length && !options.explain ? "A dot is an eligible cell that was left. --explain says why." : "";
  const blocks = [planHeadline(batch, left), aligned(planMatrix(policy, batch, left)), detail || hint];
  return { json: { ...batch, left }, text: blocks.filter(Boolean).join("\n\n") };
}

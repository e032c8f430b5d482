// When the constrainer runs, and when a run becomes a decision.
import { forLog } from "../core/messages.ts";
import { nextId, rulesOf } from "../core/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import type { ConsensusContext, DecisionEffect } from "./apply.ts";
import { type ConstrainerContext, constrain } from "./constrain.ts";
import { distanceMeasurer } from "./distances.ts";
import { groupsIn } from "./groups.ts";
import { RESOLVERS } from "./resolvers.ts";
import { type ConsensusState, type Decision, type Verdict, withMessages } from "./state.ts";

export function constrainerContextOf(
  context: Pick<ConsensusContext, "state" | "now" | "observeNumber">,
): ConstrainerContext {
  return { state: context.state, now: context.now, resolvers: RESOLVERS, measureDistance: distanceMeasurer(context) };
}

export function settlePool(context: ConstrainerContext, pool: string, record: (effect: DecisionEffect) => void): void {
  const { state } = context;
  for (const group of groupsIn(state, pool)) {
    const run = withMessages(constrain(context, group), (message) => forLog(rulesOf(state), message));
    if (decisionSaying(state, run)) continue;
    record({ type: "decision", id: nextId(state, "D"), supersedes: [...new Set(state.standing.pick(run.keys))], run });
  }
}

/** The decision that stands for a run's group, if it says the same as the run. */
export function decisionSaying(state: ConsensusState, run: Verdict): Decision | undefined {
  const standing = state.decisions.get(state.standing.get(run.keys[0] ?? "") ?? "");
  return standing && verdictOf(standing) === verdictOf(run) ? standing : undefined;
}

function verdictOf({ keys, schema, result, score, facts, conflicts, baseline, request }: Verdict): string {
  return canonicalJson({ keys, schema, result, score, facts, conflicts, baseline, request });
}

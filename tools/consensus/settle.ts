// When the constrainer runs, and when a run becomes a decision.
import { nextId } from "../core/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import type { ConsensusHearing, DecisionEffect } from "./apply.ts";
import { type Chamber, constrain } from "./constrain.ts";
import { gaugeOf } from "./distances.ts";
import { groupsIn } from "./groups.ts";
import { RESOLVERS } from "./resolvers.ts";
import type { ConsensusState, Decision, Verdict } from "./state.ts";

export function chamberOf(hearing: Pick<ConsensusHearing, "state" | "now" | "measure">): Chamber {
  return { state: hearing.state, now: hearing.now, resolvers: RESOLVERS, gauge: gaugeOf(hearing) };
}

export function settlePool(chamber: Chamber, pool: string, record: (effect: DecisionEffect) => void): void {
  const { state } = chamber;
  for (const group of groupsIn(state, pool)) {
    const run = constrain(chamber, group);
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

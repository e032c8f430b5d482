import { lateSignalsOf } from "../consensus/late.ts";
import type { Decision, Signal } from "../consensus/state.ts";
import { poolOf, successorOf } from "../consensus/state.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { labelOf } from "../core/people.ts";
import { listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { auditLines, factInWords, titleOf } from "./decision.ts";
import type { Explanation } from "./why.ts";

/** Explains a decision or a signal, and nothing else. */
export function explainConsensus(state: State, id: string): Explanation | undefined {
  const [decision, signal] = [state.decisions.get(id), state.signals.get(id)];
  return decision ? explainDecision(state, decision) : signal && explainSignal(state, signal);
}

function explainDecision(state: State, decision: Decision): Explanation {
  const { id, result, supersededBy, request } = decision;
  const ideas = request?.rows.filter((row) => row !== LEDGER_SUBJECT) ?? [];
  const next = {
    merged: `nothing: an anchor can cite it, as { kind: decision, decision: ${id}, expect: … }`,
    escalated: `R1 on ${listed(ideas) || id}: a signal from a source other than ${listed(request?.heard ?? [], "or")}`,
    degraded: "nobody is asked, but a late signal can still supersede it",
  }[result];
  return {
    id,
    title: titleOf(decision),
    status: supersededBy ? `${result}, superseded by ${supersededBy}` : result,
    restsOn: auditLines(decision, lateSignalsOf(state, decision)),
    lacks: [],
    next: [supersededBy ? `nothing: ${successorOf(state, decision).id} stands in its place` : next],
  };
}

function explainSignal(state: State, signal: Signal): Explanation {
  const { id, by, schema, subject, facts, evidence } = signal;
  const standing = state.standing.get(subject ? poolOf(signal) : id);
  const read = Object.entries(facts).map(([fact, value]) => {
    const unit = state.factSchemas.get(schema)?.definition.properties?.[fact]?.["x-fact"]?.unit;
    return `${fact} = ${factInWords(value, unit ?? null)}`;
  });
  return {
    id,
    title: `${labelOf(by)} read ${read.join(", ")}${subject ? ` of ${subject}` : ""}`,
    status: "filed",
    restsOn: evidence.map(({ kind, id, locator }) => `${id}, ${kind}${locator ? ` ${JSON.stringify(locator)}` : ""}`),
    lacks: [],
    next: [`nothing: ${standing} stands for its group, and \`gatebook decide ${id}\` shows how it is weighed`],
  };
}

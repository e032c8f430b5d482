import { inWords, type LoggedMessage } from "../core/messages.ts";
import type { RuleContext } from "../core/rule-context.ts";
import { countId } from "../core/state.ts";
import {
  type ConsensusState,
  type Landed,
  likenessOf,
  type Outcome,
  poolOf,
  type Run,
  type Schema,
  type Signal,
  withMessages,
} from "./state.ts";

export type ConsensusEffect =
  | { type: "fact-schema"; schema: Schema }
  | { type: "signal"; signal: Signal }
  | DecisionEffect
  | { type: "outcome-of"; outcome: Outcome };

export type DecisionEffect = { type: "decision"; id: string; supersedes: string[]; run: Run<LoggedMessage> };

export type ConsensusContext = RuleContext<ConsensusState, ConsensusEffect>;

export function isConsensusEffect(effect: { type: string }): effect is ConsensusEffect {
  return ["fact-schema", "signal", "decision", "outcome-of"].includes(effect.type);
}

export function applyConsensusEffect(state: ConsensusState, effect: ConsensusEffect, landed: Landed): void {
  const { seq } = landed;
  switch (effect.type) {
    case "fact-schema":
      state.factSchemas.set(effect.schema.name, effect.schema, seq);
      break;
    case "signal":
      applySignal(state, effect.signal, seq);
      break;
    case "decision":
      applyDecision(state, effect, landed);
      break;
    case "outcome-of":
      state.outcomes.set(effect.outcome.id, effect.outcome, seq);
      break;
  }
}

function applySignal(state: ConsensusState, signal: Signal, seq: number): void {
  const { id, subject, evidence } = signal;
  state.signals.set(id, signal, seq);
  state.pools.set(poolOf(signal), id, seq);
  for (const pointer of evidence) state.readings.set(pointer.id, id, seq);
  if (subject && !state.subjects.get(likenessOf(subject))) state.subjects.set(likenessOf(subject), subject, seq);
}

function applyDecision(state: ConsensusState, { id, supersedes, run }: DecisionEffect, { seq, at }: Landed): void {
  for (const earlier of state.decisions.pick(supersedes)) {
    state.decisions.update(earlier.id, seq, ({ supersededBy }) => ({ supersededBy: supersededBy ?? id }));
  }
  state.decisions.set(
    id,
    { ...withMessages(run, (message) => inWords(message)), id, at, supersedes, supersededBy: null },
    seq,
  );
  countId(state, id, seq);
  for (const key of run.keys) state.standing.set(key, id, seq);
}

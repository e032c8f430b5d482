import type { ConsensusEffect } from "./apply.ts";
import type { ConsensusState, Decision, Signal } from "./state.ts";

/** What a subscriber is told, in the order of landing: a signal, and then the decisions that it led to. */
export type ConsensusEvent = { type: "signal"; signal: Signal } | { type: "decision"; decision: Decision };

/** `state` has these effects in it. Each event is a copy, so that no subscriber can change the state. */
export function eventsOf(state: ConsensusState, effects: ConsensusEffect[]): ConsensusEvent[] {
  const events = effects.flatMap((effect): ConsensusEvent[] => {
    if (effect.type === "signal") return [{ type: "signal", signal: effect.signal }];
    const decisions = effect.type === "decision" ? state.decisions.pick([effect.id]) : [];
    return decisions.map((decision) => ({ type: "decision", decision }));
  });
  return structuredClone(events);
}

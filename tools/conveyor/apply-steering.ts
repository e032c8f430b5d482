import type { Stamp } from "../core/entry.ts";
import { countId } from "../core/state.ts";
import type { SteeringEffect } from "./effects.ts";
import type { ConveyorState } from "./state.ts";

const TYPES: Record<SteeringEffect["type"], true> = { ask: true, caveats: true, guidance: true, unsaid: true };

export function isSteeringEffect(effect: { type: string }): effect is SteeringEffect {
  return Object.hasOwn(TYPES, effect.type);
}

export function applySteeringEffect(state: ConveyorState, effect: SteeringEffect, stamp: Stamp): void {
  const { subject } = effect;
  const { seq } = stamp;
  const id = stamp.id ?? "";
  switch (effect.type) {
    case "ask":
      state.questions.set(
        effect.question,
        { id: effect.question, subject, asked: stamp, index: effect.index, answer: null },
        seq,
      );
      countId(state, effect.question, seq);
      break;
    case "caveats":
      state.caveats.set(subject, [...(state.caveats.get(subject) ?? []), id], seq);
      break;
    case "guidance":
      state.guidance.set(subject, [...(state.guidance.get(subject) ?? []), id], seq);
      if (effect.question) state.questions.update(effect.question, seq, () => ({ answer: id }));
      if (state.ideas.get(subject)) state.ideas.update(subject, seq, () => ({ steeredAt: seq }));
      break;
    case "unsaid": {
      const isOther = (each: string): boolean => each !== effect.record;
      for (const table of [state.guidance, state.caveats]) table.set(subject, table.get(subject)?.filter(isOther), seq);
      const idea = state.ideas.get(subject);
      const answers = idea?.answers.filter(({ request }) => isOther(request)) ?? [];
      if (idea) state.ideas.set(subject, { ...idea, owed: idea.owed.filter(isOther), answers }, seq);
    }
  }
}

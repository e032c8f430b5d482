// A pilot is a long M0 shift in the HEAVY lane. An idea waits for one at a time.
import type { Problem } from "../core/diagnostic.ts";
import type { HeavyField, HeavyRecord } from "../core/generated/types.ts";
import { type FiledKind, speaksAsOwner } from "../core/rule-context.ts";
import type { HeavyChange, ShiftChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { AMONG_ACTS } from "./filing.ts";
import { knownIdea } from "./idea.ts";
import { revive } from "./review.ts";
import { type Idea, ideaOf } from "./state.ts";

const USUAL_HOURS = 3;

export const PILOT_NEEDS_AN_IDEA: Problem = {
  rule: "wrong-role",
  message: "a pilot is run for one idea, and R0 works on the whole ledger",
  mend: "Take `heavy` out, and say it in the handoff.",
};

export const heavyKind: FiledKind<HeavyRecord, HeavyChange, ConveyorContext> = {
  ...AMONG_ACTS,
  decide({ id, data }, context) {
    speaksAsOwner(context);
    const idea = knownIdea(data.idea, "/idea", context);
    if (!idea) return;
    ask(idea, id, data, context);
    revive(idea, context);
  },
};

/** A shift may be the pilot that was asked for, and may ask for the next. */
export function decidePilotFields(idea: Idea, { id, data }: ShiftChange, context: ConveyorContext): void {
  if (data.pilot && data.pilot.toUpperCase() !== idea.pilot?.request) {
    context.refuse("/pilot", {
      rule: "stale",
      message: `${idea.id} does not wait for the pilot ${data.pilot}`,
      mend: `\`gatebook plan --explain\` names the request that it waits for.`,
    });
  } else if (data.pilot && !data.blocked) context.record({ type: "pilot", idea: idea.id, pilot: null });
  if (!data.heavy) return;
  const waiting = ideaOf(context.state, idea.id).pilot;
  if (!waiting) ask(idea, id, data.heavy, context);
  else {
    const message = `${idea.id} already waits for the pilot that ${waiting.request} asked for, so this one is not queued`;
    context.warn("/heavy", { rule: "pilot-waiting", message, mend: "Ask again once that has run." });
  }
}

function ask(idea: Idea, id: string | null, { task, hours = USUAL_HOURS }: HeavyField, context: ConveyorContext): void {
  context.record({ type: "pilot", idea: idea.id, pilot: { request: id ?? "", task, hours } });
}

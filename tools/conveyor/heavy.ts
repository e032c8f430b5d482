// A pilot is a long M0 shift in the HEAVY lane. An idea waits for one at a time.
import type { Problem } from "../core/diagnostic.ts";
import type { HeavyField, HeavyRecord } from "../core/generated/types.ts";
import { type FiledKind, speaksAsOwner } from "../core/hearing.ts";
import type { HeavyChange, ShiftChange } from "./changes.ts";
import type { ConveyorHearing } from "./effects.ts";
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

export const heavyKind: FiledKind<HeavyRecord, HeavyChange, ConveyorHearing> = {
  ...AMONG_ACTS,
  hear({ id, data }, hearing) {
    speaksAsOwner(hearing);
    const idea = knownIdea(data.idea, "/idea", hearing);
    if (!idea) return;
    ask(idea, id, data, hearing);
    revive(idea, hearing);
  },
};

/** A shift may be the pilot that was asked for, and may ask for the next. */
export function hearPilotFields(idea: Idea, { id, data }: ShiftChange, hearing: ConveyorHearing): void {
  if (data.pilot && data.pilot.toUpperCase() !== idea.pilot?.request) {
    hearing.refuse("/pilot", {
      rule: "stale",
      message: `${idea.id} does not wait for the pilot ${data.pilot}`,
      mend: `\`gatebook plan --explain\` names the request that it waits for.`,
    });
  } else if (data.pilot && !data.blocked) hearing.record({ type: "pilot", idea: idea.id, pilot: null });
  if (!data.heavy) return;
  const waiting = ideaOf(hearing.state, idea.id).pilot;
  if (!waiting) ask(idea, id, data.heavy, hearing);
  else {
    const message = `${idea.id} already waits for the pilot that ${waiting.request} asked for, so this one is not queued`;
    hearing.warn("/heavy", { rule: "pilot-waiting", message, mend: "Ask again once that has run." });
  }
}

function ask(idea: Idea, id: string | null, { task, hours = USUAL_HOURS }: HeavyField, hearing: ConveyorHearing): void {
  hearing.record({ type: "pilot", idea: idea.id, pilot: { request: id ?? "", task, hours } });
}

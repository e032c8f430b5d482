import { nextId, policyOf } from "../core/state.ts";
import type { ShiftData } from "./changes.ts";
import type { ConveyorHearing } from "./effects.ts";
import { groundsFor, knownGate, landAsNote } from "./severity.ts";
import type { Idea } from "./state.ts";

/** R4 and L. Gives the ids of the findings that landed as notes. */
export function hearAttack(idea: Idea, { findings = [] }: ShiftData, hearing: ConveyorHearing): string[] {
  return findings.flatMap(({ severity, gate = null, summary, anchor }, index) => {
    const pointer = `/findings/${index}`;
    if (gate) knownGate(gate, `${pointer}/gate`, hearing);
    const grounds = groundsFor("attack", anchor, pointer, hearing);
    const finding = nextId(hearing.state, "F");
    const status = grounds.fault === null ? "open" : "note";
    hearing.record({
      type: "finding",
      idea: idea.id,
      finding,
      severity,
      gate,
      summary,
      status,
      anchor: grounds.anchor,
    });
    if (status === "open") return [];
    landAsNote(idea.id, `${severity} ${finding}`, grounds, pointer, hearing);
    return [finding];
  });
}

/** R8. Prose is hard to anchor, so R7 answers even the notes of the first panels; later ones cannot hold a draft up. */
export function hearPanel(idea: Idea, shift: ShiftData, hearing: ConveyorHearing): void {
  const notes = hearAttack(idea, shift, hearing);
  hearing.record({ type: "panel", idea: idea.id, draft: idea.draft?.sha256 ?? "", score: shift.score ?? null });
  if (notes.length && idea.panels.length < policyOf(hearing.state).conveyor.answeredPanels) {
    hearing.record({ type: "owed", idea: idea.id, owed: [...idea.owed, ...notes] });
  }
}

import { nextId, policyOf } from "../core/state.ts";
import type { ShiftData } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { groundsFor, knownGate, landAsNote } from "./severity.ts";
import type { Idea } from "./state.ts";

/** R4 and L. Gives the ids of the findings that landed as notes. */
export function decideAttack(idea: Idea, { findings = [] }: ShiftData, context: ConveyorContext): string[] {
  return findings.flatMap(({ severity, gate = null, summary, anchor }, index) => {
    const pointer = `/findings/${index}`;
    if (gate) knownGate(gate, `${pointer}/gate`, context);
    const grounds = groundsFor("attack", anchor, pointer, context);
    const finding = nextId(context.state, "F");
    const status = grounds.fault === null ? "open" : "note";
    context.record({
      type: "finding",
      idea: idea.id,
      finding,
      severity,
      gate,
      summary,
      status,
      anchor: grounds.anchor,
    });
    if (grounds.fault === null) return [];
    landAsNote(idea.id, { code: "a-finding", severity, finding }, grounds, pointer, context);
    return [finding];
  });
}

/** R8. Prose is hard to anchor, so R7 answers even the notes of the first panels; later ones cannot hold a draft up. */
export function decidePanel(idea: Idea, shift: ShiftData, context: ConveyorContext): void {
  const notes = decideAttack(idea, shift, context);
  context.record({ type: "panel", idea: idea.id, draft: idea.draft?.sha256 ?? "", score: shift.score ?? null });
  if (notes.length && idea.panels.length < policyOf(context.state).conveyor.answeredPanels) {
    context.record({ type: "owed", idea: idea.id, owed: [...idea.owed, ...notes] });
  }
}

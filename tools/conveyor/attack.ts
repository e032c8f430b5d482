import { nextId, policyOf } from "../core/state.ts";
import type { ShiftData } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { groundsFor, knownGate, landAsNote } from "./severity.ts";
import type { Idea } from "./state.ts";
import { anchorKindsFor, testedGrounds } from "./tests/findings.ts";
import { requiresOf } from "./tests/spec.ts";

/** R4 and L. Gives the ids of the findings that landed as notes. */
export function decideAttack(
  idea: Idea,
  { findings = [] }: Pick<ShiftData, "findings">,
  context: ConveyorContext,
): string[] {
  return findings.flatMap(({ severity, gate = null, summary, anchor }, index) => {
    const pointer = `/findings/${index}`;
    if (gate) knownGate(gate, `${pointer}/gate`, context);
    const demands = { use: "attack", kinds: anchorKindsFor(severity), requires: requiresOf(context, gate) } as const;
    const grounds = context.rules.tests
      ? testedGrounds(anchor, demands, pointer, context)
      : groundsFor("attack", anchor, pointer, context);
    const finding = nextId(context.state, "F");
    const unanchored = context.rules.doubts && severity !== "CORRECTION" ? "doubt" : "note";
    const status = grounds.fault === null ? "open" : unanchored;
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
    landAsNote(idea.id, { code: "a-finding", severity, finding }, grounds, pointer, context, unanchored);
    return [finding];
  });
}

/** R8. Prose is hard to anchor. So its doubts and its score count; or, without doubts, R7 answers the first panels' notes. */
export function decidePanel(idea: Idea, shift: ShiftData, context: ConveyorContext): void {
  const notes = decideAttack(idea, shift, context);
  context.record({ type: "panel", idea: idea.id, draft: idea.draft?.sha256 ?? "", score: shift.score ?? null });
  if (context.rules.doubts && shift.score === undefined) {
    context.refuse("/score", {
      rule: "not-delivered",
      message: "R8 must give a score",
      mend: "Add `score`, out of 10.",
    });
  }
  if (!context.rules.doubts && notes.length && idea.panels.length < policyOf(context.state).conveyor.answeredPanels) {
    context.record({ type: "owed", idea: idea.id, owed: [...idea.owed, ...notes] });
  }
}

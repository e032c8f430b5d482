// A doubt is a FATAL or a REFRAME with no anchor that holds. It moves no gate, but a finished draft cannot ignore it.
import { policyOf } from "../core/state.ts";
import type { ConveyorContext } from "./effects.ts";
import { knownFinding } from "./known-finding.ts";
import { mindOf } from "./mind.ts";
import { type ConveyorState, doubtsOf, type Idea } from "./state.ts";

export interface HeldBack {
  doubts: string[];
  /** The last panel's score, if it is too low. */
  score: number | null;
}

/** What would hold an otherwise ready idea back, if anything would. */
export function heldBackBy(state: ConveyorState, idea: Idea): HeldBack | undefined {
  if (!idea.tests || (idea.accepted !== null && idea.accepted === idea.draft?.sha256)) return undefined;
  const doubts = doubtsOf(state, idea).flatMap(({ id, severity }) => (severity === "FATAL" ? id : []));
  const score = idea.score !== null && idea.score < policyOf(state).conveyor.minScore ? idea.score : null;
  return doubts.length || score !== null ? { doubts, score } : undefined;
}

export function heldBackInWords(state: ConveyorState, { doubts, score }: HeldBack): string[] {
  const low = `the last panel scored it ${score}, and it needs ${policyOf(state).conveyor.minScore}`;
  return [...doubts.map((id) => `the FATAL doubt ${id} stands`), ...(score === null ? [] : [low])];
}

export function withdrawDoubts(idea: Idea, ids: string[], context: ConveyorContext): void {
  const { state } = context;
  for (const [index, id] of ids.entries()) {
    const pointer = `/withdraws/${index}`;
    const finding = knownFinding(idea, id, pointer, context);
    if (!finding) continue;
    if (finding.status !== "doubt") {
      context.refuse(pointer, {
        rule: "not-a-doubt",
        message: `${id} is ${finding.status}, and only a doubt can be withdrawn`,
        mend: "Take it out.",
      });
    } else if (mindOf(state, finding.raised.by) !== mindOf(state, context.by)) {
      const message = `only ${mindOf(state, finding.raised.by)}, which raised ${id}, can withdraw it`;
      context.refuse(pointer, {
        rule: "different-minds",
        message,
        mend: "Take it out, and answer the doubt in your own work.",
      });
    } else
      context.record({
        type: "verdict",
        idea: idea.id,
        finding: id,
        from: "doubt",
        to: "withdrawn",
        on: "withdrawal",
        anchor: null,
      });
  }
}

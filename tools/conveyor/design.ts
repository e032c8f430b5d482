import type { ConveyorContext } from "./effects.ts";
import { moveIdea } from "./lifecycle.ts";
import { findingsOf, type Idea, ideaPath } from "./state.ts";

/** R3. From here on attacks and gates are about these bytes. */
export function freeze(idea: Idea, context: ConveyorContext): void {
  const sha256 = context.state.files.get(ideaPath(idea.id))?.sha256 ?? "";
  context.record({ type: "freeze", idea: idea.id, sha256, ...(context.rules.tests && { withTests: true }) });
  answerUpheld(idea, context);
}

/** What was decided about the old design says nothing about the next: gates reopen and promotion is undone. */
export function unfreeze(idea: Idea, on: "repair" | "edit" | "upgrade", context: ConveyorContext): void {
  context.record({ type: "unfreeze", idea: idea.id, on });
  for (const [gate, { status }] of Object.entries(idea.gates)) {
    if (status === "open") continue;
    context.record({ type: "gate", idea: idea.id, gate, from: status, to: "open", on, anchor: null, because: null });
  }
  if (idea.lifecycle === "developing" || idea.lifecycle === "proposal-ready") moveIdea(idea, "seed", context);
}

/** A new design or draft answers what was upheld, for R5 to rule on. A CORRECTION never blocks, so that ends it. */
export function answerUpheld(idea: Idea, context: ConveyorContext): void {
  for (const { id, status, severity } of findingsOf(context.state, idea)) {
    if (status !== "upheld") continue;
    const to = severity === "CORRECTION" ? "resolved" : "answered";
    context.record({ type: "verdict", idea: idea.id, finding: id, from: status, to, on: "answer", anchor: null });
  }
}

/** An owner's word or data lets R3 try again: on one idea, or with none named on all. */
export function unblockDesigns(id: string | undefined, context: ConveyorContext): void {
  const { ideas } = context.state;
  for (const idea of id ? ideas.pick([id]) : ideas.values()) {
    if (context.rules.tests && idea.blockedDesigns.length)
      context.record({ type: "owner", idea: idea.id, did: "unblock" });
  }
}

import type { ConveyorContext } from "./effects.ts";
import type { Cause, Idea, Lifecycle } from "./state.ts";

/** Among the lifecycles that have no cause, every one but `seed` is a promoted idea's. */
export function moveIdea(idea: Idea, to: Exclude<Lifecycle, "parked" | "killed">, context: ConveyorContext): void {
  context.record({ type: "lifecycle", idea: idea.id, from: idea.lifecycle, to, promoted: to !== "seed", cause: null });
}

/** Promotion outlasts this, so that `bringBack` returns the idea to where it was. */
export function shelve(idea: Idea, to: "parked" | "killed", cause: Cause, context: ConveyorContext): void {
  context.record({ type: "lifecycle", idea: idea.id, from: idea.lifecycle, to, promoted: idea.promoted, cause });
}

export function bringBack(idea: Idea, context: ConveyorContext): void {
  moveIdea(idea, idea.promoted ? "developing" : "seed", context);
}

import type { Exit } from "../core/generated/types.ts";
import { inWords, type Message } from "../core/messages.ts";
import { policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { unfreeze } from "./design.ts";
import type { ConveyorContext } from "./effects.ts";
import { moveIdea, shelve } from "./lifecycle.ts";
import { authorFamilies } from "./minds.ts";
import { promotionLacks } from "./readiness.ts";
import { landAsNote } from "./severity.ts";
import { type Cause, type ConveyorState, type Finding, findingsOf, gateOf, type Idea } from "./state.ts";

/**
 * Where a ruling sends an idea. An exit without grounds is refused, unless they were offered and landed as a note:
 * then the ruling lands and is a `hold`.
 */
export function decideExit(idea: Idea, asked: Exit, afterNotes: boolean, context: ConveyorContext): void {
  const { repairs } = policyOf(context.state).conveyor;
  if (asked === "repair" && idea.repairs >= repairs) {
    context.refuse("/exit", {
      rule: "repair-limit",
      message: `${idea.id} has had its ${counted(repairs, "repair")}`,
      mend: "Park or kill it on the upheld finding, or hold.",
    });
    return;
  }
  const lack = lackFor(asked, context.state, idea);
  if (lack && !afterNotes) {
    context.refuse("/exit", {
      rule: "groundless-exit",
      message: inWords(lack),
      mend: "Give it those grounds, or use `exit: hold`.",
    });
    return;
  }
  if (lack)
    landAsNote(
      idea.id,
      { code: "an-exit", exit: asked },
      { anchor: null, fault: { code: "held-instead", parts: [lack] } },
      "/exit",
      context,
    );
  take(idea, lack || (asked === "promote" && idea.promoted) ? "hold" : asked, context);
}

function lackFor(exit: Exit, state: ConveyorState, idea: Idea): Message | null {
  switch (exit) {
    case "hold":
    case "needs-data":
      return null;
    case "kill":
      return causeOf(exit, state, idea).findings.length ? null : { code: "kill-needs-fatal" };
    case "park":
      return causeOf(exit, state, idea).anchors.length ? null : { code: "park-needs-grounds" };
    case "repair":
      if (!idea.frozen) return { code: "repair-needs-design" };
      return upheld(state, idea).length ? null : { code: "repair-needs-finding" };
    case "promote": {
      const lacks = idea.promoted ? [] : promotionLacks(state, idea);
      return lacks.length ? { code: "promotion-lacks", parts: lacks } : null;
    }
  }
}

function take(idea: Idea, exit: Exit, context: ConveyorContext): void {
  const byAuthorsFamily = authorFamilies(idea).includes(context.by?.family ?? "");
  context.record({ type: "exit", idea: idea.id, exit, byAuthorsFamily });
  if (exit === "repair") unfreeze(idea, "repair", context);
  if (exit === "promote") moveIdea(idea, "developing", context);
  if (exit === "kill" || exit === "park")
    shelve(idea, exit === "kill" ? "killed" : "parked", causeOf(exit, context.state, idea), context);
}

function causeOf(exit: "kill" | "park", state: ConveyorState, idea: Idea): Cause & { by: "ruling" } {
  const findings = upheld(state, idea).filter(({ severity }) => exit === "park" || severity === "FATAL");
  const names = policyOf(state).gates.map(({ name }) => name);
  const gates = exit === "park" ? names.filter((name) => gateOf(idea, name).status === "failed") : [];
  const anchors = [...findings, ...gates.map((name) => gateOf(idea, name))].flatMap(({ anchor }) => anchor ?? []);
  return { by: "ruling", findings: findings.map(({ id }) => id), gates, anchors: [...new Set(anchors)] };
}

function upheld(state: ConveyorState, idea: Idea): Finding[] {
  return findingsOf(state, idea).filter(({ status }) => status === "upheld");
}

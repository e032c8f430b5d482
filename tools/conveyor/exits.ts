import type { Exit } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { unfreeze } from "./design.ts";
import type { ConveyorHearing } from "./effects.ts";
import { moveIdea, shelve } from "./lifecycle.ts";
import { authorFamilies } from "./minds.ts";
import { promotionLacks } from "./readiness.ts";
import { landAsNote } from "./severity.ts";
import { type Cause, type ConveyorState, type Finding, findingsOf, gateOf, type Idea } from "./state.ts";

/**
 * Where a ruling sends an idea. An exit without grounds is refused, unless they were offered and landed as a note:
 * then the ruling lands and is a `hold`.
 */
export function hearExit(idea: Idea, asked: Exit, afterNotes: boolean, hearing: ConveyorHearing): void {
  const { repairs } = policyOf(hearing.state).conveyor;
  if (asked === "repair" && idea.repairs >= repairs) {
    hearing.refuse("/exit", {
      rule: "repair-limit",
      message: `${idea.id} has had its ${counted(repairs, "repair")}`,
      mend: "Park or kill it on the upheld finding, or hold.",
    });
    return;
  }
  const lack = lackFor(asked, hearing.state, idea);
  if (lack && !afterNotes) {
    hearing.refuse("/exit", {
      rule: "groundless-exit",
      message: lack,
      mend: "Give it those grounds, or use `exit: hold`.",
    });
    return;
  }
  if (lack)
    landAsNote(idea.id, `the exit "${asked}"`, { anchor: null, fault: `${lack}, so it is a hold` }, "/exit", hearing);
  take(idea, lack || (asked === "promote" && idea.promoted) ? "hold" : asked, hearing);
}

function lackFor(exit: Exit, state: ConveyorState, idea: Idea): string | null {
  switch (exit) {
    case "hold":
    case "needs-data":
      return null;
    case "kill":
      return causeOf(exit, state, idea).findings.length ? null : "`kill` needs an upheld FATAL";
    case "park":
      return causeOf(exit, state, idea).anchors.length ? null : "`park` needs a failed gate or an upheld finding";
    case "repair":
      if (!idea.frozen) return "`repair` needs a frozen design";
      return upheld(state, idea).length ? null : "`repair` needs an upheld finding";
    case "promote": {
      const lacks = idea.promoted ? [] : promotionLacks(state, idea);
      return lacks.length ? `\`promote\` cannot be taken while ${lacks.join("; ")}` : null;
    }
  }
}

function take(idea: Idea, exit: Exit, hearing: ConveyorHearing): void {
  const byAuthorsFamily = authorFamilies(idea).includes(hearing.by?.family ?? "");
  hearing.record({ type: "exit", idea: idea.id, exit, byAuthorsFamily });
  if (exit === "repair") unfreeze(idea, "repair", hearing);
  if (exit === "promote") moveIdea(idea, "developing", hearing);
  if (exit === "kill" || exit === "park")
    shelve(idea, exit === "kill" ? "killed" : "parked", causeOf(exit, hearing.state, idea), hearing);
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

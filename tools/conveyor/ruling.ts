import type { ShiftData } from "./changes.ts";
import type { ConveyorContext, ConveyorEffect } from "./effects.ts";
import { decideExit } from "./exits.ts";
import { dropRow } from "./feasibility.ts";
import { decideGateMove } from "./gates.ts";
import { countRuling } from "./review.ts";
import { findingsOf, type Idea, ideaOf, isUnanchored } from "./state.ts";
import { decideTestedGateMove } from "./tests/gates.ts";
import { decideVerdicts } from "./verdicts.ts";

/** R5. Each step may rest on the one before: verdicts, gate moves, dropped rows, then the exit. */
export function decideRuling(idea: Idea, shift: ShiftData, context: ConveyorContext): void {
  const { rulings = [], gates = [], drop = [], exit = "hold", about } = shift;
  const moveGate = context.rules.tests ? decideTestedGateMove : decideGateMove;
  decideVerdicts(idea, rulings, context);
  for (const [index, move] of gates.entries()) moveGate(idea.id, move, `/gates/${index}`, context);
  for (const [index, item] of drop.entries()) dropRow(ideaOf(context.state, idea.id), item, `/drop/${index}`, context);
  decideExit(ideaOf(context.state, idea.id), { exit, about }, followsNotes(idea, exit === "promote", context), context);
  countRuling(idea, context.recorded.some(isMove), context);
}

/** Whether grounds for an exit were offered and landed as a note, in this ruling or in an attack that it answers. */
function followsNotes(idea: Idea, favourable: boolean, context: ConveyorContext): boolean {
  if (context.recorded.some(({ type }) => type === "note")) return true;
  const since = idea.last.R5?.seq ?? 0;
  return (
    !favourable &&
    findingsOf(context.state, idea).some((finding) => isUnanchored(finding) && finding.raised.seq > since)
  );
}

/** Upholding a finding again leaves it where it was before the answer, so it moves nothing. */
function isMove(effect: { type: string }): boolean {
  const decided = effect as ConveyorEffect;
  if (decided.type === "verdict") return !(decided.from === "answered" && decided.to === "upheld");
  return ["gate", "lifecycle", "row", "unfreeze"].includes(decided.type);
}

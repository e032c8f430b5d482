import type { ShiftData } from "./changes.ts";
import type { ConveyorEffect, ConveyorHearing } from "./effects.ts";
import { hearExit } from "./exits.ts";
import { dropRow } from "./feasibility.ts";
import { hearGateMove } from "./gates.ts";
import { countRuling } from "./review.ts";
import { findingsOf, type Idea, ideaOf } from "./state.ts";
import { hearVerdicts } from "./verdicts.ts";

/** R5. Each step may rest on the one before: verdicts, gate moves, dropped rows, then the exit. */
export function hearRuling(idea: Idea, shift: ShiftData, hearing: ConveyorHearing): void {
  const { rulings = [], gates = [], drop = [], exit = "hold" } = shift;
  hearVerdicts(idea, rulings, hearing);
  for (const [index, move] of gates.entries()) hearGateMove(idea.id, move, `/gates/${index}`, hearing);
  for (const [index, item] of drop.entries()) dropRow(ideaOf(hearing.state, idea.id), item, `/drop/${index}`, hearing);
  hearExit(ideaOf(hearing.state, idea.id), exit, followsNotes(idea, exit === "promote", hearing), hearing);
  countRuling(idea, hearing.recorded.some(isMove), hearing);
}

/** Whether grounds for an exit were offered and landed as a note, in this ruling or in an attack that it answers. */
function followsNotes(idea: Idea, favourable: boolean, hearing: ConveyorHearing): boolean {
  if (hearing.recorded.some(({ type }) => type === "note")) return true;
  const since = idea.last.R5?.seq ?? 0;
  return (
    !favourable && findingsOf(hearing.state, idea).some(({ status, raised }) => status === "note" && raised.seq > since)
  );
}

/** Upholding a finding again leaves it where it was before the answer, so it moves nothing. */
function isMove(effect: { type: string }): boolean {
  const decided = effect as ConveyorEffect;
  if (decided.type === "verdict") return !(decided.from === "answered" && decided.to === "upheld");
  return ["gate", "lifecycle", "row", "unfreeze"].includes(decided.type);
}

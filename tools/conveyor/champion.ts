// A champion goes first in the queue, and may be written up before it is promoted. Its gates are as hard as any.
import type { ChampionRecord, MilestoneField } from "../core/generated/types.ts";
import { type FiledKind, speaksAsOwner } from "../core/hearing.ts";
import { listed } from "../core/wording.ts";
import type { ChampionChange } from "./changes.ts";
import type { ConveyorHearing } from "./effects.ts";
import { AMONG_ACTS } from "./filing.ts";
import { knownIdea } from "./idea.ts";
import { revive } from "./review.ts";
import { knownGate } from "./severity.ts";
import { type ConveyorState, type Idea, ideaOf, type Milestone } from "./state.ts";

const MOST_CHAMPIONS = 3;

export const championKind: FiledKind<ChampionRecord, ChampionChange, ConveyorHearing> = {
  ...AMONG_ACTS,
  hear({ data }, hearing) {
    speaksAsOwner(hearing);
    const idea = knownIdea(data.idea, "/idea", hearing);
    const contract = contractOf(data.milestones, hearing);
    if (!idea) return;
    checkRoom(idea, hearing);
    hearing.record({ type: "contract", idea: idea.id, contract });
    revive(ideaOf(hearing.state, idea.id), hearing);
  },
};

export function championsOf(state: ConveyorState): Idea[] {
  return state.ideas.values().filter(({ contract }) => contract);
}

/** A warning only: good work is not thrown away for want of a label. */
export function checkServes({ id, contract }: Idea, serves: string | undefined, hearing: ConveyorHearing): void {
  if (!contract || contract.some(({ name }) => name.toLowerCase() === serves?.toLowerCase())) return;
  const names = contract.map(({ name }) => `"${name}"`);
  hearing.warn(serves ? "/serves" : "/role", {
    rule: "serves",
    message: serves
      ? `the contract of ${id} has no milestone "${serves}"`
      : `${id} is a champion, and this shift does not say which milestone it serves`,
    mend: `Set \`serves\` to ${listed(names, "or")}.`,
  });
}

function checkRoom(idea: Idea, hearing: ConveyorHearing): void {
  if (idea.cause) {
    const mend = "Reopen it first, with `act: reopen`.";
    hearing.refuse("/idea", { rule: "not-eligible", message: `${idea.id} is ${idea.lifecycle}`, mend });
  }
  const others = championsOf(hearing.state).flatMap(({ id }) => (id === idea.id ? [] : id));
  if (others.length < MOST_CHAMPIONS) return;
  hearing.refuse("/idea", {
    rule: "champion-limit",
    message: `${listed(others)} are champions, and a ledger has at most ${MOST_CHAMPIONS}`,
    mend: "Stand one down first, with `act: stand-down`.",
  });
}

function contractOf(fields: MilestoneField[], hearing: ConveyorHearing): Milestone[] {
  const milestones = fields.map((field) => ({ ...field, name: field.name ?? field.gate ?? field.condition }));
  for (const [index, { name, condition, gate }] of milestones.entries()) {
    const pointer = `/milestones/${index}`;
    if ((condition === "gate-passed") !== (gate !== undefined)) {
      const mend = "Write it as `{ condition: gate-passed, gate: novelty, by: … }`, or take `gate` out.";
      hearing.refuse(pointer, { rule: "bad-milestone", message: "`gate` and `gate-passed` go together", mend });
    } else if (gate) knownGate(gate, `${pointer}/gate`, hearing);
    if (milestones.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) === index) continue;
    const mend = "Give each a `name` of its own.";
    hearing.refuse(pointer, { rule: "duplicate-name", message: `two milestones are called ${name}`, mend });
  }
  return milestones.sort((a, b) => Date.parse(a.by) - Date.parse(b.by));
}

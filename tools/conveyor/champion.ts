// A champion goes first in the queue, and may be written up before it is promoted. Its gates are as hard as any.
import type { ChampionRecord, MilestoneField } from "../core/generated/types.ts";
import { type FiledKind, speaksAsOwner } from "../core/rule-context.ts";
import { listed } from "../core/wording.ts";
import type { ChampionChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { AMONG_ACTS } from "./filing.ts";
import { knownIdea } from "./idea.ts";
import { revive } from "./review.ts";
import { knownGate } from "./severity.ts";
import { type ConveyorState, type Idea, ideaOf, type Milestone } from "./state.ts";

const MOST_CHAMPIONS = 3;

export const championKind: FiledKind<ChampionRecord, ChampionChange, ConveyorContext> = {
  ...AMONG_ACTS,
  decide({ data }, context) {
    speaksAsOwner(context);
    const idea = knownIdea(data.idea, "/idea", context);
    const contract = contractOf(data.milestones, context);
    if (!idea) return;
    checkRoom(idea, context);
    context.record({ type: "contract", idea: idea.id, contract });
    revive(ideaOf(context.state, idea.id), context);
  },
};

export function championsOf(state: ConveyorState): Idea[] {
  return state.ideas.values().filter(({ contract }) => contract);
}

/** A warning only: good work is not thrown away for want of a label. */
export function checkServes({ id, contract }: Idea, serves: string | undefined, context: ConveyorContext): void {
  if (!contract || contract.some(({ name }) => name.toLowerCase() === serves?.toLowerCase())) return;
  const names = contract.map(({ name }) => `"${name}"`);
  context.warn(serves ? "/serves" : "/role", {
    rule: "serves",
    message: serves
      ? `the contract of ${id} has no milestone "${serves}"`
      : `${id} is a champion, and this shift does not say which milestone it serves`,
    mend: `Set \`serves\` to ${listed(names, "or")}.`,
  });
}

function checkRoom(idea: Idea, context: ConveyorContext): void {
  if (idea.cause) {
    const mend = "Reopen it first, with `act: reopen`.";
    context.refuse("/idea", { rule: "not-eligible", message: `${idea.id} is ${idea.lifecycle}`, mend });
  }
  const others = championsOf(context.state).flatMap(({ id }) => (id === idea.id ? [] : id));
  if (others.length < MOST_CHAMPIONS) return;
  context.refuse("/idea", {
    rule: "champion-limit",
    message: `${listed(others)} are champions, and a ledger has at most ${MOST_CHAMPIONS}`,
    mend: "Stand one down first, with `act: stand-down`.",
  });
}

function contractOf(fields: MilestoneField[], context: ConveyorContext): Milestone[] {
  const milestones = fields.map((field) => ({ ...field, name: field.name ?? field.gate ?? field.condition }));
  for (const [index, { name, condition, gate }] of milestones.entries()) {
    const pointer = `/milestones/${index}`;
    if ((condition === "gate-passed") !== (gate !== undefined)) {
      const mend = "Write it as `{ condition: gate-passed, gate: novelty, by: … }`, or take `gate` out.";
      context.refuse(pointer, { rule: "bad-milestone", message: "`gate` and `gate-passed` go together", mend });
    } else if (gate) knownGate(gate, `${pointer}/gate`, context);
    if (milestones.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) === index) continue;
    const mend = "Give each a `name` of its own.";
    context.refuse(pointer, { rule: "duplicate-name", message: `two milestones are called ${name}`, mend });
  }
  return milestones.sort((a, b) => Date.parse(a.by) - Date.parse(b.by));
}

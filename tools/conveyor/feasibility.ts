import { likeliest } from "../core/wording.ts";
import type { ShiftChange, ShiftData } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { countProgress } from "./review.ts";
import { groundsFor, landAsNote } from "./severity.ts";
import { type Idea, ideaOf, rowOf } from "./state.ts";

/** R6. Its rows are merged into the table by item, so that an awkward row cannot vanish by being left out. */
export function decideTable(idea: Idea, { feasibility = [] }: ShiftData, context: ConveyorContext): void {
  if (!feasibility.length) {
    context.refuse("/feasibility", {
      rule: "not-delivered",
      message: "R6 must deliver the feasibility table",
      mend: "Add `feasibility: [{ item: Exposure, anchor: … }]`. A row with no anchor is an honest TODO.",
    });
  }
  for (const [index, { item, anchor }] of feasibility.entries()) {
    const pointer = `/feasibility/${index}`;
    const old = rowOf(ideaOf(context.state, idea.id), item);
    const grounds = groundsFor("support", anchor, pointer, context);
    if (grounds.fault === null) {
      context.record({ type: "row", idea: idea.id, item, to: "closed", anchor: grounds.anchor });
      if (!old?.anchor) countProgress(ideaOf(context.state, idea.id), context);
      continue;
    }
    if (anchor) landAsNote(idea.id, { code: "a-row", item }, grounds, pointer, context);
    if (old?.anchor !== null) context.record({ type: "row", idea: idea.id, item, to: "todo", anchor: null });
  }
}

/** R6-lite. Its number is an early warning, whichever way it falls, and closes no row. */
export function decideEstimate(idea: Idea, { data, measured }: ShiftChange, context: ConveyorContext): void {
  const rows = data.feasibility ?? [];
  if (!rows.length && !measured.foundNumber) {
    context.warn("/handoff/found", {
      rule: "no-number",
      message: "R6-lite is asked for a first feasibility number, and this shift shows none",
      mend: "State it in `handoff.found`, or as a `feasibility` row with an anchor.",
    });
  }
  for (const [index, { item, anchor }] of rows.entries()) {
    const pointer = `/feasibility/${index}`;
    const grounds = groundsFor("neutral", anchor, pointer, context);
    if (grounds.fault === null) context.record({ type: "estimate", idea: idea.id, item, anchor: grounds.anchor });
    else landAsNote(idea.id, { code: "an-estimate", item }, grounds, pointer, context);
  }
}

export function dropRow(idea: Idea, item: string, pointer: string, context: ConveyorContext): void {
  const row = rowOf(idea, item);
  if (row) {
    context.record({ type: "row", idea: idea.id, item: row.item, to: "dropped", anchor: null });
    return;
  }
  const items = idea.table.map((each) => each.item);
  const meant = likeliest(item, items);
  context.refuse(pointer, {
    rule: "unknown-row",
    message: `the feasibility table of ${idea.id} has no row "${item}"`,
    mend: meant ? `Did you mean "${meant}"?` : `\`gatebook show ${idea.id}\` lists its rows.`,
  });
}

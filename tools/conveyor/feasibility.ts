import type { RowField } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { likeliest } from "../core/wording.ts";
import type { ShiftChange, ShiftData } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { countProgress } from "./review.ts";
import { type Grounds, groundsFor, landAsNote } from "./severity.ts";
import { type Idea, ideaOf, rowOf } from "./state.ts";
import { anchorKindsFor, testedGrounds } from "./tests/findings.ts";
import { knownTest, nameOfTest } from "./tests/freeze.ts";
import { ownTestGrounds, restRowOn } from "./tests/rows.ts";
import { counts, testOf } from "./tests/state.ts";
import { quotedResult } from "./tests/status.ts";

/** R6. Its rows are merged into the table by item, so that an awkward row cannot vanish by being left out. */
export function decideTable(idea: Idea, { feasibility = [], tests = [] }: ShiftData, context: ConveyorContext): void {
  if (!feasibility.length && !(tests.length && idea.table.length)) {
    context.refuse("/feasibility", {
      rule: "not-delivered",
      message: "R6 must deliver the feasibility table",
      mend: `Add \`feasibility: [{ item: Exposure, ${context.rules.tests ? "test" : "anchor"}: … }]\`. A row with only its item is an honest TODO.`,
    });
  }
  for (const [index, row] of feasibility.entries()) {
    const { item, anchor } = row;
    const pointer = `/feasibility/${index}`;
    if (row.test) {
      const present = ideaOf(context.state, idea.id);
      // A test of this very shift that could not be frozen has had its own diagnostic.
      const test = tests.map(nameOfTest).includes(row.test)
        ? testOf(present, row.test)
        : knownTest(present, row.test, `${pointer}/test`, context);
      if (test) restRowOn(present, item, test, context);
      continue;
    }
    const old = rowOf(ideaOf(context.state, idea.id), item);
    const grounds = context.rules.tests
      ? ownTestGrounds(row, pointer, context)
      : groundsFor("support", anchor, pointer, context);
    if (grounds.fault === null) {
      context.record({ type: "row", idea: idea.id, item, to: "closed", anchor: grounds.anchor });
      if (!old?.anchor) countProgress(ideaOf(context.state, idea.id), context);
      continue;
    }
    if (anchor) landAsNote(idea.id, { code: "a-row", item }, grounds, pointer, context);
    if (old?.anchor !== null || old.test)
      context.record({ type: "row", idea: idea.id, item, to: "todo", anchor: null });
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
  for (const [index, row] of rows.entries()) {
    const { item } = row;
    const pointer = `/feasibility/${index}`;
    const grounds = estimateGrounds(idea, row, pointer, context);
    if (grounds.fault === null) context.record({ type: "estimate", idea: idea.id, item, anchor: grounds.anchor });
    else landAsNote(idea.id, { code: "an-estimate", item }, grounds, pointer, context);
  }
}

function estimateGrounds(
  { id }: Idea,
  { anchor, test: name }: RowField,
  pointer: string,
  context: ConveyorContext,
): Grounds {
  if (!context.rules.tests) return groundsFor("neutral", anchor, pointer, context);
  if (!name)
    return testedGrounds(
      anchor,
      { use: "neutral", kinds: anchorKindsFor("CORRECTION"), requires: [] },
      pointer,
      context,
    );
  const test = knownTest(ideaOf(context.state, id), name, `${pointer}/test`, context);
  const result = test && (quotedResult(context.state, test) ?? test.results.findLast(counts));
  return result?.anchor ? { anchor: result.anchor, fault: null } : { anchor: null, fault: { code: "no-anchor" } };
}

export function dropRow(idea: Idea, item: string, pointer: string, context: ConveyorContext): void {
  const row = rowOf(idea, item);
  if (
    context.rules.tests &&
    policyOf(context.state).rows?.some((required) => required.toLowerCase() === item.toLowerCase())
  ) {
    const mend = "Take it out of `drop`. Only an owner can take it out of `rows` in ledger.yaml.";
    context.refuse(pointer, { rule: "required-row", message: `every table must have the row "${item}"`, mend });
    return;
  }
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

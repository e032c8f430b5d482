import type { Mark, RowField } from "../../core/generated/types.ts";
import { policyOf } from "../../core/state.ts";
import type { ConveyorContext } from "../effects.ts";
import { countProgress } from "../review.ts";
import type { Grounds } from "../severity.ts";
import { type ConveyorState, type Idea, ideaOf, rowOf } from "../state.ts";
import { testedGrounds } from "./findings.ts";
import { requiresOf } from "./spec.ts";
import { ALL_MARKS, type Test, testOf } from "./state.ts";
import { quotedResult } from "./status.ts";

/** A row's own test is held to what the gates after promotion require, since the table serves those. */
export function rowRequires(context: ConveyorContext): Mark[] {
  const late = policyOf(context.state).gates.filter(({ afterPromotion }) => afterPromotion);
  return ALL_MARKS.filter((mark) => late.every(({ name }) => requiresOf(context, name).includes(mark)));
}

export function ownTestGrounds({ anchor }: RowField, pointer: string, context: ConveyorContext): Grounds {
  return testedGrounds(anchor, { use: "support", kinds: ["test"], requires: rowRequires(context) }, pointer, context);
}

/** Closes or reopens a row as the test that it names stands. */
export function restRowOn(idea: Idea, item: string, test: Test, context: ConveyorContext): void {
  const old = rowOf(idea, item);
  const anchor = closingAnchor(context.state, test);
  if (old?.test === test.name && old.anchor === anchor) return;
  context.record({ type: "row", idea: idea.id, item, to: anchor ? "closed" : "todo", anchor, test: test.name });
  if (anchor && !old?.anchor) countProgress(ideaOf(context.state, idea.id), context);
}

export function followTests(idea: Idea, context: ConveyorContext): void {
  for (const row of idea.table) {
    const test = testOf(idea, row.test);
    if (test) restRowOn(idea, row.item, test, context);
  }
}

function closingAnchor(state: ConveyorState, test: Test): string | null {
  return (test.status === "passed" && quotedResult(state, test)?.anchor) || null;
}

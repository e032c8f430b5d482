import type { ConveyorContext } from "./effects.ts";
import { bringBack } from "./lifecycle.ts";
import { countProgress } from "./review.ts";
import { type Finding, type FindingStatus, findingsOf, gateOf, type Idea, stands } from "./state.ts";

/** Reopens whatever rested on an anchor that has lapsed. An idea comes back once none of its cause is left. */
export function reopenOnLapse(idea: Idea, context: ConveyorContext): void {
  const lapsed = (anchor: string | null): boolean => Boolean(context.state.anchors.get(anchor ?? "")?.fault);
  const because = { idea: idea.id, on: "lapse", anchor: null } as const;
  for (const finding of findingsOf(context.state, idea)) {
    const to = statusAfter(finding, lapsed, context.rules.doubts);
    if (to !== finding.status)
      context.record({ type: "verdict", ...because, finding: finding.id, from: finding.status, to });
  }
  for (const [gate, { status, anchor }] of Object.entries(idea.gates)) {
    if (status !== "open" && lapsed(anchor))
      context.record({ type: "gate", ...because, gate, from: status, to: "open", because: null });
  }
  for (const { item, anchor, test } of idea.table) {
    if (lapsed(anchor) && !test) context.record({ type: "row", idea: idea.id, item, to: "todo", anchor: null });
  }
  const { cause } = idea;
  const restsOnTests = cause?.by === "ruling" && (cause.test || cause.gates.some((gate) => gateOf(idea, gate).tests));
  if (cause?.by === "ruling" && !restsOnTests && cause.anchors.every(lapsed)) bringBack(idea, context);
  countProgress(idea, context);
}

/** A closed finding reopens. One whose own anchor has lapsed is what any finding without an anchor is: a note or a doubt. */
function statusAfter(finding: Finding, lapsed: (anchor: string | null) => boolean, hasDoubts: boolean): FindingStatus {
  if (!stands(finding) && !lapsed(finding.closedOn)) return finding.status;
  if (lapsed(finding.anchor)) return hasDoubts && finding.severity !== "CORRECTION" ? "doubt" : "note";
  return stands(finding) ? finding.status : "open";
}

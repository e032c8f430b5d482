import type { RulingField } from "../core/generated/types.ts";
import { listed } from "../core/wording.ts";
import type { ConveyorContext } from "./effects.ts";
import { knownFinding } from "./known-finding.ts";
import { authorMinds, mindOf } from "./mind.ts";
import { type Grounds, groundsFor, groundsOn, landAsNote } from "./severity.ts";
import { awaitsRuling, type Finding, findingsOf, type Idea, stands } from "./state.ts";
import { groundsOfVerdict } from "./tests/verdicts.ts";

export function decideVerdicts(idea: Idea, rulings: RulingField[], context: ConveyorContext): void {
  const unruled = findingsOf(context.state, idea)
    .filter((finding) => awaitsRuling(finding) && !isOwnFamilys(finding, context))
    .filter(
      ({ isReferred }) => !isReferred || !authorMinds(context.state, idea).includes(mindOf(context.state, context.by)),
    )
    .filter(({ id }) => !rulings.some(({ finding }) => finding === id))
    .map(({ id }) => id);
  if (unruled.length) {
    context.refuse("/rulings", {
      rule: "not-delivered",
      message: `R5 owes a verdict on ${listed(unruled)}`,
      mend: `Add \`{ finding: ${unruled[0]}, verdict: upheld }\` under \`rulings\`, or ${context.rules.tests ? "another verdict. If it rests on a `test`, add your own `code` for that test" : "dismiss or resolve it on an anchor"}.`,
    });
  }
  for (const [index, ruling] of rulings.entries()) decideVerdict(idea, ruling, `/rulings/${index}`, context);
}

function decideVerdict(idea: Idea, ruling: RulingField, pointer: string, context: ConveyorContext): void {
  const finding = knownFinding(idea, ruling.finding, `${pointer}/finding`, context);
  if (!finding) return;
  if (stands(finding) && isOwnFamilys(finding, context)) {
    context.refuse(`${pointer}/finding`, {
      rule: "different-minds",
      message: `${finding.id} was raised by this ruling's own family, ${mindOf(context.state, context.by)}`,
      mend: "Take this verdict out. The next ruling, by another family, gives it.",
    });
    return;
  }
  const grounds = groundsOf(idea, finding, ruling, pointer, context);
  const to =
    ruling.verdict !== "beside-the-point" ? ruling.verdict : finding.severity === "CORRECTION" ? "dismissed" : "doubt";
  if (grounds && grounds.fault !== null) {
    landAsNote(
      idea.id,
      { code: "a-verdict", verdict: ruling.verdict, finding: finding.id },
      grounds,
      pointer,
      context,
      context.rules.tests ? "move" : "note",
    );
  } else if (finding.status !== to) {
    const move = { from: finding.status, to, on: "ruling", anchor: grounds?.anchor ?? null } as const;
    context.record({
      type: "verdict",
      idea: idea.id,
      finding: finding.id,
      ...move,
      ...(to === "resolved" && ruling.test && { test: ruling.test }),
      ...(to === "doubt" && { reason: ruling.reason }),
    });
  }
}

/** What a verdict rests on, or null where it needs nothing: a CORRECTION never blocks, so closing one is free. */
function groundsOf(
  idea: Idea,
  finding: Finding,
  ruling: RulingField,
  pointer: string,
  context: ConveyorContext,
): Grounds | null {
  const { id, status } = finding;
  if (status === "note") return { anchor: null, fault: { code: "finding-is-note", finding: id } };
  if (status === "doubt") return { anchor: null, fault: { code: "finding-is-doubt", finding: id } };
  if (!stands(finding)) return { anchor: null, fault: { code: "finding-closed", finding: id, status } };
  if (context.rules.tests && finding.severity !== "CORRECTION")
    return groundsOfVerdict({ idea, finding, ruling, pointer, context });
  if (ruling.verdict === "upheld") return groundsOn("attack", context.state.anchors.get(finding.anchor ?? ""), context);
  if (finding.severity === "CORRECTION" && (!ruling.anchor || context.rules.tests)) return null;
  return groundsFor(finding.severity === "FATAL" ? "vindicate" : "support", ruling.anchor, pointer, context);
}

function isOwnFamilys(finding: Finding, { state, by }: ConveyorContext): boolean {
  return by !== null && mindOf(state, finding.raised.by) === mindOf(state, by);
}

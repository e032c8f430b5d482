import type { RulingField } from "../core/generated/types.ts";
import { unknownId } from "../core/lookup.ts";
import { listed } from "../core/wording.ts";
import type { ConveyorContext } from "./effects.ts";
import { type Grounds, groundsFor, groundsOn, landAsNote } from "./severity.ts";
import { awaitsRuling, type Finding, findingsOf, type Idea, stands } from "./state.ts";

export function decideVerdicts(idea: Idea, rulings: RulingField[], context: ConveyorContext): void {
  const unruled = findingsOf(context.state, idea)
    .filter((finding) => awaitsRuling(finding) && !isOwnFamilys(finding, context))
    .filter(({ id }) => !rulings.some(({ finding }) => finding === id))
    .map(({ id }) => id);
  if (unruled.length) {
    context.refuse("/rulings", {
      rule: "not-delivered",
      message: `R5 owes a verdict on ${listed(unruled)}`,
      mend: `Add \`{ finding: ${unruled[0]}, verdict: upheld }\` under \`rulings\`, or dismiss or resolve it on an anchor.`,
    });
  }
  for (const [index, ruling] of rulings.entries()) decideVerdict(idea, ruling, `/rulings/${index}`, context);
}

/** One of this idea's findings, as the author could have seen it. Refuses any other id. */
export function knownFinding(idea: Idea, id: string, pointer: string, context: ConveyorContext): Finding | undefined {
  const finding = context.state.findings.get(id);
  if (!finding) {
    context.refuse(pointer, unknownId(context.state, "F", id));
  } else if (finding.idea !== idea.id) {
    context.refuse(pointer, {
      rule: "wrong-idea",
      message: `${id} is a finding on ${finding.idea}, not on ${idea.id}`,
      mend: `\`gatebook show ${idea.id}\` lists this idea's findings.`,
    });
  } else if (context.before.findings.get(id) && !context.base.findings.get(id)) {
    context.refuse(pointer, {
      rule: "stale",
      message: `${id} landed after this submission's base, so it may not be the finding that was meant`,
      mend: "Bring in the ledger's branch, read the finding, and submit again.",
    });
  } else return finding;
  return undefined;
}

function decideVerdict(idea: Idea, ruling: RulingField, pointer: string, context: ConveyorContext): void {
  const finding = knownFinding(idea, ruling.finding, `${pointer}/finding`, context);
  if (!finding) return;
  if (stands(finding) && isOwnFamilys(finding, context)) {
    context.refuse(`${pointer}/finding`, {
      rule: "different-minds",
      message: `${finding.id} was raised by this ruling's own family, ${context.by?.family}`,
      mend: "Take this verdict out. The next ruling, by another family, gives it.",
    });
    return;
  }
  const grounds = groundsOf(finding, ruling, pointer, context);
  if (grounds && grounds.fault !== null) {
    landAsNote(idea.id, { code: "a-verdict", verdict: ruling.verdict, finding: finding.id }, grounds, pointer, context);
  } else if (finding.status !== ruling.verdict) {
    const move = { from: finding.status, to: ruling.verdict, on: "ruling", anchor: grounds?.anchor ?? null } as const;
    context.record({ type: "verdict", idea: idea.id, finding: finding.id, ...move });
  }
}

/** What a verdict rests on, or null where it needs nothing: a CORRECTION never blocks, so closing one is free. */
function groundsOf(finding: Finding, ruling: RulingField, pointer: string, context: ConveyorContext): Grounds | null {
  const { id, status } = finding;
  if (status === "note") return { anchor: null, fault: { code: "finding-is-note", finding: id } };
  if (!stands(finding)) return { anchor: null, fault: { code: "finding-closed", finding: id, status } };
  if (ruling.verdict === "upheld") return groundsOn("attack", context.state.anchors.get(finding.anchor ?? ""), context);
  if (finding.severity === "CORRECTION" && !ruling.anchor) return null;
  return groundsFor(finding.severity === "FATAL" ? "vindicate" : "support", ruling.anchor, pointer, context);
}

function isOwnFamilys(finding: Finding, { by }: ConveyorContext): boolean {
  return by !== null && finding.raised.by?.family === by.family;
}

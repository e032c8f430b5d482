import type { RulingField } from "../core/generated/types.ts";
import { unknownId } from "../core/lookup.ts";
import { listed } from "../core/wording.ts";
import type { ConveyorHearing } from "./effects.ts";
import { type Grounds, groundsFor, groundsOn, landAsNote } from "./severity.ts";
import { awaitsRuling, type Finding, findingsOf, type Idea, stands } from "./state.ts";

export function hearVerdicts(idea: Idea, rulings: RulingField[], hearing: ConveyorHearing): void {
  const unruled = findingsOf(hearing.state, idea)
    .filter((finding) => awaitsRuling(finding) && !isOwnFamilys(finding, hearing))
    .filter(({ id }) => !rulings.some(({ finding }) => finding === id))
    .map(({ id }) => id);
  if (unruled.length) {
    hearing.refuse("/rulings", {
      rule: "not-delivered",
      message: `R5 owes a verdict on ${listed(unruled)}`,
      mend: `Add \`{ finding: ${unruled[0]}, verdict: upheld }\` under \`rulings\`, or dismiss or resolve it on an anchor.`,
    });
  }
  for (const [index, ruling] of rulings.entries()) hearVerdict(idea, ruling, `/rulings/${index}`, hearing);
}

/** One of this idea's findings, as the author could have seen it. Refuses any other id. */
export function knownFinding(idea: Idea, id: string, pointer: string, hearing: ConveyorHearing): Finding | undefined {
  const finding = hearing.state.findings.get(id);
  if (!finding) {
    hearing.refuse(pointer, unknownId(hearing.state, "F", id));
  } else if (finding.idea !== idea.id) {
    hearing.refuse(pointer, {
      rule: "wrong-idea",
      message: `${id} is a finding on ${finding.idea}, not on ${idea.id}`,
      mend: `\`gatebook show ${idea.id}\` lists this idea's findings.`,
    });
  } else if (hearing.before.findings.get(id) && !hearing.base.findings.get(id)) {
    hearing.refuse(pointer, {
      rule: "stale",
      message: `${id} landed after this submission's base, so it may not be the finding that was meant`,
      mend: "Bring in the ledger's branch, read the finding, and submit again.",
    });
  } else return finding;
  return undefined;
}

function hearVerdict(idea: Idea, ruling: RulingField, pointer: string, hearing: ConveyorHearing): void {
  const finding = knownFinding(idea, ruling.finding, `${pointer}/finding`, hearing);
  if (!finding) return;
  if (stands(finding) && isOwnFamilys(finding, hearing)) {
    hearing.refuse(`${pointer}/finding`, {
      rule: "different-minds",
      message: `${finding.id} was raised by this ruling's own family, ${hearing.by?.family}`,
      mend: "Take this verdict out. The next ruling, by another family, gives it.",
    });
    return;
  }
  const grounds = groundsOf(finding, ruling, pointer, hearing);
  if (grounds?.fault) {
    landAsNote(idea.id, `the verdict "${ruling.verdict}" on ${finding.id}`, grounds, pointer, hearing);
  } else if (finding.status !== ruling.verdict) {
    const move = { from: finding.status, to: ruling.verdict, on: "ruling", anchor: grounds?.anchor ?? null } as const;
    hearing.record({ type: "verdict", idea: idea.id, finding: finding.id, ...move });
  }
}

/** What a verdict rests on, or null where it needs nothing: a CORRECTION never blocks, so closing one is free. */
function groundsOf(finding: Finding, ruling: RulingField, pointer: string, hearing: ConveyorHearing): Grounds | null {
  if (!stands(finding)) {
    return {
      anchor: null,
      fault: `${finding.id} is ${finding.status === "note" ? "itself a note" : `already ${finding.status}`}`,
    };
  }
  if (ruling.verdict === "upheld") return groundsOn("attack", hearing.state.anchors.get(finding.anchor ?? ""), hearing);
  if (finding.severity === "CORRECTION" && !ruling.anchor) return null;
  return groundsFor(finding.severity === "FATAL" ? "vindicate" : "support", ruling.anchor, pointer, hearing);
}

function isOwnFamilys(finding: Finding, { by }: ConveyorHearing): boolean {
  return by !== null && finding.raised.by?.family === by.family;
}

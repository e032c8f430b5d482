import type { GateField, GatePolicy, GateStatus } from "../core/generated/types.ts";
import { listed } from "../core/wording.ts";
import type { ConveyorHearing } from "./effects.ts";
import { type Grounds, groundsFor, groundsOn, knownGate, landAsNote, type Use } from "./severity.ts";
import { type Finding, gateOf, type Idea, ideaOf } from "./state.ts";
import { knownFinding } from "./verdicts.ts";

const USES: Record<GateStatus, Use> = { passed: "vindicate", failed: "attack", open: "neutral" };

/** The only place where a gate is passed or failed. */
export function hearGateMove(id: string, move: GateField, pointer: string, hearing: ConveyorHearing): void {
  const idea = ideaOf(hearing.state, id);
  const gate = knownGate(move.gate, `${pointer}/gate`, hearing);
  const offered = gate && offeredGrounds(idea, move, pointer, hearing);
  if (!gate || !offered) return;
  const grounds = offered.fault === null ? narrowed(idea, gate, offered, hearing) : offered;
  const from = gateOf(idea, gate.name).status;
  if (grounds.fault !== null) {
    landAsNote(id, `the move of ${gate.name} to ${move.to}`, grounds, pointer, hearing);
  } else if (from !== move.to) {
    const because = move.because ?? null;
    hearing.record({
      type: "gate",
      idea: id,
      gate: gate.name,
      from,
      to: move.to,
      on: "ruling",
      anchor: grounds.anchor,
      because,
    });
  }
}

function offeredGrounds(idea: Idea, move: GateField, pointer: string, hearing: ConveyorHearing): Grounds | undefined {
  if (!move.because) return groundsFor(USES[move.to], move.anchor, pointer, hearing);
  if (move.anchor) {
    hearing.refuse(`${pointer}/because`, {
      rule: "two-grounds",
      message: "a gate move rests on `because` or on `anchor`, not on both",
      mend: "Take one of them out.",
    });
    return undefined;
  }
  const finding = knownFinding(idea, move.because, `${pointer}/because`, hearing);
  return finding && groundsIn(finding, move.to, hearing);
}

/** An upheld finding speaks against the idea; the anchor that closed one speaks for it. */
function groundsIn(finding: Finding, to: GateStatus, hearing: ConveyorHearing): Grounds {
  const { id, status } = finding;
  const closed = status === "dismissed" || status === "resolved";
  if (status === "note") return { anchor: null, fault: `${id} is itself a note` };
  if (to === "passed" && !closed) return { anchor: null, fault: `${id} is not dismissed or resolved` };
  if (to === "failed" && status !== "upheld") return { anchor: null, fault: `${id} is not upheld` };
  return groundsOn(USES[to], hearing.state.anchors.get((closed ? finding.closedOn : finding.anchor) ?? ""), hearing);
}

function narrowed(idea: Idea, gate: GatePolicy, grounds: Grounds, hearing: ConveyorHearing): Grounds {
  const kind = hearing.state.anchors.get(grounds.anchor ?? "")?.anchor.kind;
  if (!idea.frozen) return { ...grounds, fault: "gates judge a frozen design, and this one is not frozen" };
  if (!gate.anchors || (kind && gate.anchors.includes(kind))) return grounds;
  return { ...grounds, fault: `${gate.name} takes only ${listed(gate.anchors, "or")} anchors` };
}

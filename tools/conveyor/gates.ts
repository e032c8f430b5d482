import type { GateField, GatePolicy, GateStatus } from "../core/generated/types.ts";
import type { ConveyorContext } from "./effects.ts";
import { knownFinding } from "./known-finding.ts";
import { type Grounds, groundsFor, groundsOn, knownGate, landAsNote, type Use } from "./severity.ts";
import { type Finding, gateOf, type Idea, ideaOf } from "./state.ts";

const USES: Record<GateStatus, Use> = { passed: "vindicate", failed: "attack", open: "neutral" };

/** The only place where a gate is passed or failed. */
export function decideGateMove(id: string, move: GateField, pointer: string, context: ConveyorContext): void {
  const idea = ideaOf(context.state, id);
  const gate = knownGate(move.gate, `${pointer}/gate`, context);
  const offered = gate && offeredGrounds(idea, move, pointer, context);
  if (!gate || !offered) return;
  const grounds = offered.fault === null ? narrowed(idea, gate, offered, context) : offered;
  const from = gateOf(idea, gate.name).status;
  if (grounds.fault !== null) {
    landAsNote(id, { code: "a-gate-move", gate: gate.name, to: move.to }, grounds, pointer, context);
  } else if (from !== move.to) {
    const because = move.because ?? null;
    context.record({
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

function offeredGrounds(idea: Idea, move: GateField, pointer: string, context: ConveyorContext): Grounds | undefined {
  if (!move.because) return groundsFor(USES[move.to], move.anchor, pointer, context);
  if (move.anchor) {
    context.refuse(`${pointer}/because`, {
      rule: "two-grounds",
      message: "a gate move rests on `because` or on `anchor`, not on both",
      mend: "Take one of them out.",
    });
    return undefined;
  }
  const finding = knownFinding(idea, move.because, `${pointer}/because`, context);
  return finding && groundsIn(finding, move.to, context);
}

/** An upheld finding speaks against the idea; the anchor that closed one speaks for it. */
function groundsIn(finding: Finding, to: GateStatus, context: ConveyorContext): Grounds {
  const { id, status } = finding;
  const closed = status === "dismissed" || status === "resolved";
  if (status === "note") return { anchor: null, fault: { code: "finding-is-note", finding: id } };
  if (to === "passed" && !closed) return { anchor: null, fault: { code: "finding-not-closed", finding: id } };
  if (to === "failed" && status !== "upheld")
    return { anchor: null, fault: { code: "finding-not-upheld", finding: id } };
  return groundsOn(USES[to], context.state.anchors.get((closed ? finding.closedOn : finding.anchor) ?? ""), context);
}

function narrowed(idea: Idea, gate: GatePolicy, grounds: Grounds, context: ConveyorContext): Grounds {
  const kind = context.state.anchors.get(grounds.anchor ?? "")?.anchor.kind;
  if (!idea.frozen) return { ...grounds, fault: { code: "not-frozen" } };
  if (!gate.anchors || gate.anchors.some((each) => each === kind)) return grounds;
  return { ...grounds, fault: { code: "other-anchor-kind", gate: gate.name, kinds: gate.anchors } };
}

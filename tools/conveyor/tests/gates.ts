// Under rules with tests, a gate passes on all of its tests, and fails on a failed one or on an upheld finding.

import type { GateField } from "../../core/generated/types.ts";
import type { Message } from "../../core/messages.ts";
import type { ConveyorContext } from "../effects.ts";
import { knownFinding } from "../known-finding.ts";
import { knownGate, landAsNote } from "../severity.ts";
import { blocks, type Finding, findingsOf, gateOf, type Idea, ideaOf } from "../state.ts";
import { testsOfGate } from "./state.ts";
import { passLack } from "./status.ts";

type Support = { anchor: string | null; because: string | null; tests?: string[] };

export function decideTestedGateMove(id: string, move: GateField, pointer: string, context: ConveyorContext): void {
  const idea = ideaOf(context.state, id);
  const gate = knownGate(move.gate, `${pointer}/gate`, context)?.name;
  const named = move.because ? knownFinding(idea, move.because, `${pointer}/because`, context) : undefined;
  if (!gate || (move.because && !named)) return;
  const from = gateOf(idea, gate).status;
  const support = supportFor(idea, move, named, context);
  if ("code" in support) {
    landAsNote(
      id,
      { code: "a-gate-move", gate, to: move.to },
      { anchor: null, fault: support },
      pointer,
      context,
      "move",
    );
    return;
  }
  if (from !== move.to) context.record({ type: "gate", idea: id, gate, from, to: move.to, on: "ruling", ...support });
}

export function reopenUnsupportedGates(idea: Idea, context: ConveyorContext): void {
  for (const [gate, { status, tests }] of Object.entries(idea.gates)) {
    const holds = status === "passed" ? !passLack(idea, gate) : !tests || failedTests(idea, gate).length > 0;
    if (status === "open" || holds) continue;
    context.record({
      type: "gate",
      idea: idea.id,
      gate,
      from: status,
      to: "open",
      on: "test",
      anchor: null,
      because: null,
    });
  }
}

function supportFor(
  idea: Idea,
  { gate, to }: GateField,
  named: Finding | undefined,
  context: ConveyorContext,
): Support | Message {
  const onNothing = { anchor: null, because: null };
  if (!idea.frozen) return { code: "not-frozen" };
  if (to === "passed") {
    // A test can be met by a design that asks the wrong question. An anchored finding is how a reviewer shows that.
    const against = findingsOf(context.state, idea).find((finding) => finding.gate === gate && blocks(finding));
    const lack: Message | undefined = against && {
      code: "finding-stands",
      severity: against.severity,
      finding: against.id,
    };
    return passLack(idea, gate) ?? lack ?? { ...onNothing, tests: testsOfGate(idea, gate).map(({ name }) => name) };
  }
  if (to === "open") return gateOf(idea, gate).status === "passed" ? { code: "gate-still-passes", gate } : onNothing;
  const isGrounds = ({ status, severity }: Finding): boolean => status === "upheld" && severity !== "CORRECTION";
  if (named && isGrounds(named)) return { anchor: named.anchor, because: named.id };
  const tests = failedTests(idea, gate);
  if (tests.length) return { ...onNothing, tests };
  if (named) return { code: named.status === "upheld" ? "only-a-correction" : "finding-not-upheld", finding: named.id };
  const upheld = findingsOf(context.state, idea).find((finding) => finding.gate === gate && isGrounds(finding));
  return upheld ? { anchor: upheld.anchor, because: upheld.id } : { code: "nothing-failed", gate };
}

function failedTests(idea: Idea, gate: string): string[] {
  return testsOfGate(idea, gate).flatMap(({ name, status }) => (status === "failed" ? name : []));
}

// The scripted R5. It goes by the statuses of the tests.
import { promotionLacks } from "../conveyor/readiness.ts";
import { awaitsRuling, type Finding, findingsOf, gateOf } from "../conveyor/state.ts";
import type { Exit, GateField, RulingField } from "../core/generated/types.ts";
import type { ScratchCopy } from "./scratch-copy.ts";

export function rule({ state, idea }: ScratchCopy): { rulings: RulingField[]; gates: GateField[]; exit: Exit } {
  const passed = (idea.tests ?? []).filter(({ status }) => status === "passed");
  const answerTo = (finding: Finding): string | undefined => passed.find(({ gate }) => gate === finding.gate)?.name;
  const awaiting = findingsOf(state, idea).filter(awaitsRuling);
  const upheld = awaiting.filter((finding) => !answerTo(finding));
  const rulings = awaiting.map((finding): RulingField => {
    const test = answerTo(finding);
    return test ? { finding: finding.id, verdict: "resolved", test } : { finding: finding.id, verdict: "upheld" };
  });
  const gates = [
    ...passed.flatMap(({ gate }): GateField[] =>
      gateOf(idea, gate).status === "open" ? [{ gate, to: "passed" }] : [],
    ),
    ...upheld.flatMap(({ id, gate }): GateField[] => (gate ? [{ gate, to: "failed", because: id }] : [])),
  ];
  const isReviewed = promotionLacks(state, idea).every(({ code }) => code !== "role-not-run");
  const isClear = isReviewed && !idea.promoted && passed.length === idea.tests?.length;
  return { rulings, gates, exit: exitFor(upheld, isClear) };
}

/** A smaller aperture can mend a design. A source that is too faint has to wait for a better telescope. */
function exitFor(upheld: Finding[], isClear: boolean): Exit {
  if (upheld.some(({ severity }) => severity === "FATAL")) return "kill";
  if (upheld.length) return upheld.every(({ gate }) => gate === "soundness") ? "repair" : "park";
  return isClear ? "promote" : "hold";
}

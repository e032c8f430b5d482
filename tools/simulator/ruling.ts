import { feasibilityLacks } from "../conveyor/readiness.ts";
import {
  awaitsRuling,
  blocks,
  type Finding,
  findingsOf,
  gateOf,
  type Idea,
  ranOnThisDesign,
} from "../conveyor/state.ts";
import type { Exit, GateField, RulingField, ShiftRecord } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { ANCHORS } from "./lab.ts";
import type { Job } from "./worker.ts";

/** A simulated R5: verdicts first, and gates only where no finding still stands. */
export function simulatedRuling(job: Job, idea: Idea): Pick<ShiftRecord, "rulings" | "gates" | "exit"> {
  const family = authorOf(job.lab.state, job.agent)?.family;
  const findings = findingsOf(job.lab.state, idea);
  const rulings = findings
    .filter((finding) => awaitsRuling(finding) && finding.raised.by?.family !== family)
    .map((finding, index) => verdictOn(finding, job.dice(`verdict ${index}`), job));
  const standing = findings
    .map(
      (each) =>
        ({ ...each, status: rulings.find(({ finding }) => finding === each.id)?.verdict ?? each.status }) as Finding,
    )
    .filter(blocks);
  if (standing.length || !idea.frozen) return { rulings, exit: exitAgainst(idea, standing, job) };
  const gates = passes(idea, job);
  return { rulings, gates, exit: mayPromote(idea, gates, job) ? "promote" : "hold" };
}

function verdictOn({ id: finding, status }: Finding, draw: number, { odds }: Job): RulingField {
  const upheld = status === "open" ? draw < odds.upheld : draw >= odds.resolved;
  if (upheld) return { finding, verdict: "upheld" };
  return { finding, verdict: status === "open" ? "dismissed" : "resolved", anchor: ANCHORS[0] };
}

/** A promoted idea answers in its draft. Any other is repaired while it may be, and then parked. */
export function exitAgainst(idea: Idea, standing: Finding[], { lab, dice, odds }: Job): Exit {
  const upheld = standing.filter(({ status }) => status === "upheld");
  if (upheld.some(({ severity }) => severity === "FATAL") && dice("kill") < odds.kill) return "kill";
  if (!upheld.length || !idea.frozen || idea.promoted) return "hold";
  return idea.repairs < policyOf(lab.state).conveyor.repairs ? "repair" : "park";
}

function passes(idea: Idea, { lab, dice, odds }: Job): GateField[] {
  return policyOf(lab.state).gates.flatMap(({ name, afterPromotion, anchors }) => {
    const anchor = ANCHORS.find(({ kind }) => !anchors || anchors.some((each) => each === kind));
    const ripe =
      gateOf(idea, name).status !== "passed" && !(afterPromotion && feasibilityLacks(lab.state, idea).length);
    return anchor && ripe && dice(`gate ${name}`) < odds.pass ? { gate: name, to: "passed", anchor } : [];
  });
}

export function mayPromote(idea: Idea, moves: GateField[], { lab }: Job): boolean {
  const passed = (name: string): boolean =>
    gateOf(idea, name).status === "passed" || moves.some(({ gate }) => gate === name);
  const attacked = ranOnThisDesign(idea, "L") && ranOnThisDesign(idea, "R4");
  return (
    !idea.promoted && attacked && policyOf(lab.state).gates.every((gate) => gate.afterPromotion || passed(gate.name))
  );
}

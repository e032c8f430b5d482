// A simulated R5, under rules with tests.
import { authorMinds, mindOf } from "../conveyor/mind.ts";
import { feasibilityLacks } from "../conveyor/readiness.ts";
import { awaitsRuling, blocks, type Finding, findingsOf, gateOf, type Idea } from "../conveyor/state.ts";
import { mindsToAsk } from "../conveyor/tests/owed.ts";
import { passLack } from "../conveyor/tests/status.ts";
import type { GateField, RulingField, ShiftRecord } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { testedValue } from "../core/test.ts";
import { exitAgainst, mayPromote } from "./ruling.ts";
import type { Job } from "./worker.ts";

export function testedRuling(job: Job, idea: Idea): Pick<ShiftRecord, "rulings" | "gates" | "exit" | "about"> {
  const { state } = job.lab;
  const mind = mindOf(state, authorOf(state, job.agent));
  const findings = findingsOf(state, idea);
  const rulings = findings
    .filter((finding) => awaitsRuling(finding) && mindOf(state, finding.raised.by) !== mind)
    .map((finding, index) => verdictOn(finding, job.dice(`verdict ${index}`), job, idea));
  // These verdicts land as notes, so their findings still stand.
  const isAuthor = authorMinds(state, idea).includes(mind);
  const effective = rulings.filter(
    ({ verdict, test }) => !(verdict === "dismissed" && isAuthor) && !(verdict === "resolved" && !test),
  );
  const standing = findings
    .map(
      (each) =>
        ({ ...each, status: effective.find(({ finding }) => finding === each.id)?.verdict ?? each.status }) as Finding,
    )
    .filter(blocks);
  const exit = exitAgainst(idea, standing, job);
  if (exit !== "hold" || !idea.frozen) return { rulings, exit };

  const { gates: all, conveyor } = policyOf(state);
  const stuck = idea.tests?.find((test) => test.status !== "passed" && !mindsToAsk(state, test).length);
  if (stuck) return { rulings, exit: idea.repairs < conveyor.repairs ? "repair" : "park", about: stuck.name };
  if (standing.length) return { rulings, exit };
  const gates = all
    .filter(({ name }) => gateOf(idea, name).status !== "passed" && !passLack(idea, name))
    .filter(({ afterPromotion }) => !(afterPromotion && feasibilityLacks(state, idea).length))
    .map(({ name }): GateField => ({ gate: name, to: "passed" }));
  const isApproved = !conveyor.approve || idea.approvedAt;
  return { rulings, gates, exit: isApproved && mayPromote(idea, gates, job) ? "promote" : "hold" };
}

function verdictOn(
  { id: finding, status, anchor }: Finding,
  draw: number,
  { lab, odds }: Job,
  idea: Idea,
): RulingField {
  if (status !== "open") {
    if (draw >= odds.resolved) return { finding, verdict: "upheld" };
    const test = idea.tests?.find((each) => each.status === "passed")?.name;
    return { finding, verdict: "resolved", ...(test && { test }) };
  }
  const attack = lab.state.anchors.get(anchor ?? "");
  if (attack?.anchor.kind !== "test") return { finding, verdict: "upheld" };
  return draw < odds.upheld
    ? { finding, verdict: "upheld", code: lab.code(idea.id, testedValue(attack.anchor, attack) ?? "meets") }
    : { finding, verdict: "dismissed", code: lab.code(idea.id, "misses") };
}

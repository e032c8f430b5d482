// What a blank shift holds under rules with tests: the fields that it owes, and examples of those that it may give.

import type { Role } from "../../core/generated/types.ts";
import { authorOf } from "../../core/people.ts";
import { policyOf } from "../../core/state.ts";
import { mindOf } from "../mind.ts";
import { awaitsRuling, type ConveyorState, findingsOf, gateOf, type Idea } from "../state.ts";
import { testsOwed } from "./owed.ts";
import { hitsToJudge, nameOfHit, searchTestsOf, testsOfGate } from "./state.ts";
import { passLack } from "./status.ts";

interface Blank {
  fields: string[];
  /** Written as comments. */
  hints: string[];
}

/** A path for this agent's code that no landed file has. */
type CodePath = (name: string) => string;

const indented = (lines: string[], spaces: number): string[] => lines.map((line) => " ".repeat(spaces) + line);

/** `id` may also name an idea that still waits in the inbox. */
export function testedFields(state: ConveyorState, agent: string, id: string, role: Role): Blank {
  const [idea, by] = [state.ideas.get(id), authorOf(state, agent)];
  const codePath: CodePath = (name) => freePath(state, `evidence/${id}/${name}-${agent.split("/").at(-1)}`);
  const owed = idea && by ? testsOwed(state, idea, role, by) : [];
  const results = owed.map(({ name }) => `  - { test: ${name}, code: ${codePath(name)} }`);
  const fields = [
    ...(owed.length
      ? ["# Write each program, or give `cannot: <reason>` in place of `code`.", "results:", ...results]
      : []),
    ...(role === "L" && idea ? verdictFields(idea) : []),
    ...(role === "R8" ? ["# Out of 10.", "score:"] : []),
  ];
  const hints =
    role === "R5" && idea
      ? rulingHints(state, idea, mindOf(state, by), codePath)
      : hintsFor(state, idea, role, codePath);
  return { fields, hints };
}

function verdictFields(idea: Idea): string[] {
  const names = new Set(searchTestsOf(idea).flatMap(hitsToJudge).map(nameOfHit));
  const verdicts = [...names].map((name) => `  - work: ${JSON.stringify(name)}\n    is:\n    why:`);
  return names.size ? ["# `is` is same, near or unrelated.", "verdicts:", ...verdicts] : [];
}

function freePath(state: ConveyorState, stem: string): string {
  for (let count = 1; ; count++) {
    const path = count === 1 ? stem : `${stem}-${count}`;
    if (!state.files.get(`${path}.js`) && !state.files.get(`${path}.py`)) return `${path}.js`;
  }
}

function specHints(says: string): string[] {
  return [
    `says: ${says}`,
    "how: Every column, step and constant that a stranger needs to compute the number",
    "inputs: [evidence/IDEA/data.csv]",
    "fact: value",
    "atLeast: 3            # or atMost",
    "control: { input: evidence/IDEA/data.csv, column: Rate, shuffle: true }   # or times: n, or add: n",
  ];
}

function testHints(gates: string[], codePath: CodePath): string[] {
  if (!gates.length) return [];
  return [
    "tests:",
    ...gates.flatMap((gate) => [`  - gate: ${gate}`, ...indented(specHints(`What must be true for ${gate}`), 4)]),
    "results:                  # a test with no `name` has its gate's",
    ...gates.map((gate) => `  - { test: ${gate}, code: ${codePath(gate)} }`),
  ];
}

function hintsFor(state: ConveyorState, idea: Idea | undefined, role: Role, codePath: CodePath): string[] {
  const { gates, rows = [] } = policyOf(state);
  const ownTest = (says: string, name: string): string[] => [
    "    anchor:",
    ...indented(["kind: test", ...specHints(says), `code: ${codePath(name)}`], 6),
  ];
  if (role === "R3")
    return testHints(
      gates.flatMap(({ name, afterPromotion }) => (afterPromotion ? [] : name)),
      codePath,
    );
  if (role === "R6") {
    const late = gates.flatMap(({ name, afterPromotion }) => (afterPromotion ? name : []));
    const untested = late.filter((gate) => !idea || !testsOfGate(idea, gate).length);
    const named = untested[0] ?? idea?.tests?.at(-1)?.name ?? "name";
    const [first = "What must be feasible", second = "What else must be", ...others] = rows.map((row) =>
      JSON.stringify(row),
    );
    return [
      ...testHints(untested, codePath),
      "feasibility:",
      `  - { item: ${first}, test: ${named} }`,
      `  - item: ${second}`,
      ...ownTest("What is true if this is feasible", "row"),
      ...others.map((item) => `  - item: ${item}`),
    ];
  }
  if (role !== "L" && role !== "R4" && role !== "R8") return [];
  return [
    "findings:",
    "  - severity: REFRAME     # FATAL, REFRAME or CORRECTION",
    `    gate: ${gates[role === "L" ? 0 : 1]?.name ?? gates[0]?.name}`,
    "    summary: What is wrong, in one line. With no anchor it is a doubt",
    ...ownTest("The flaw, which is real if the threshold is met", "flaw"),
  ];
}

function rulingHints(state: ConveyorState, idea: Idea, mind: string, codePath: CodePath): string[] {
  const rulings = findingsOf(state, idea)
    .filter((finding) => awaitsRuling(finding) && mindOf(state, finding.raised.by) !== mind)
    .slice(0, 20)
    .map(({ id, anchor, status }) => {
      const needsCode = status === "open" && state.anchors.get(anchor ?? "")?.anchor.kind === "test";
      return `  - { finding: ${id}, verdict: upheld${needsCode ? `, code: ${codePath(id.toLowerCase())}` : ""} }`;
    });
  const moves = policyOf(state).gates.flatMap(({ name }) => {
    const hasFailed = testsOfGate(idea, name).some(({ status }) => status === "failed");
    const to = hasFailed ? "failed" : passLack(idea, name) ? undefined : "passed";
    return to && to !== gateOf(idea, name).status ? `  - { gate: ${name}, to: ${to} }` : [];
  });
  return [
    ...(rulings.length
      ? ["rulings:                # upheld, dismissed, beside-the-point or resolved", ...rulings]
      : []),
    ...(moves.length ? ["gates:                  # what the tests allow, if they bear on their gates", ...moves] : []),
    "exit: hold              # hold, repair, needs-data, park, kill or promote",
    `about: ${idea.tests?.[0]?.name ?? "name"}   # only for a repair or a park that is about a test`,
  ];
}

// A shift to fill in. A field left empty is refused with its line, so an untouched record can never land.

import type { Role } from "../core/generated/types.ts";
import { handleOf } from "../core/people.ts";
import { rulesOf } from "../core/state.ts";
import type { ConveyorState, Idea } from "./state.ts";
import { testedFields } from "./tests/blank.ts";
import { requestsOwed } from "./to-owner.ts";

const ANCHOR =
  "{ kind: recompute, code: evidence/IDEA/check.js, inputs: [evidence/IDEA/data.csv], expect: { count: 0 } }";
const FINDINGS = [
  "findings:",
  "  - severity: FATAL       # FATAL, REFRAME or CORRECTION",
  "    gate: soundness",
  "    summary: What is wrong, in one line",
  `    anchor: ${ANCHOR}`,
];
const TABLE = ["feasibility:", "  - item: What must be feasible", `    anchor: ${ANCHOR}`];

const HINTS: Partial<Record<Role, string[]>> = {
  L: FINDINGS,
  R4: FINDINGS,
  R8: [...FINDINGS, "score: 5                # out of 10"],
  R5: [
    "rulings: [{ finding: F001, verdict: upheld }]   # upheld, dismissed or resolved",
    "gates: [{ gate: soundness, to: failed, because: F001 }]",
    "exit: hold              # hold, repair, needs-data, park, kill or promote",
  ],
  "R6-lite": TABLE,
  R6: TABLE,
};

const FOR_ANY_ROLE = [
  "asks: [What only the owner can tell or give. The work goes on meanwhile]",
  "caveats: [A limit that every later worker and a reader of the proposal must know]",
  "blocked: Why you could not deliver",
];

function answerFields(idea: Idea | undefined): string[] {
  const lines = (idea ? requestsOwed(idea) : []).map(
    (id) => `  - request: ${id}\n    done:     # true or false\n    how:`,
  );
  return lines.length ? ["answers:", ...lines] : [];
}

export function blankShift(
  agent: string,
  idea: string | undefined,
  role: Role,
  state: ConveyorState,
  serves?: string,
): string {
  const { fields, hints } = rulesOf(state).tests
    ? testedFields(state, agent, idea ?? "", role)
    : { fields: [], hints: HINTS[role] ?? [] };
  return [
    "---",
    `# Your brief is ledger/roles/${role}.md.`,
    "kind: shift",
    `agent: ${agent}`,
    ...(idea ? [`idea: ${JSON.stringify(idea).replace(/^"(I\d+)"$/, "$1")}`] : []),
    `role: ${role}`,
    ...(serves ? [`serves: ${JSON.stringify(serves)}`] : []),
    "handoff:\n  done:\n  found:\n  next:",
    ...fields,
    ...(role === "R7" && rulesOf(state).namedAnswers ? answerFields(state.ideas.get(idea ?? "")) : []),
    ...[...hints, ...FOR_ANY_ROLE].map((hint) => `# ${hint.replaceAll("IDEA", () => idea ?? "")}`),
    "---\n",
  ].join("\n");
}

/** With an address the reducer fetches the file. Without one, an owner vouches for it. */
export function blankSource(agent: string, file: string | undefined, url: string | undefined): string {
  const field = (key: string, value: string | undefined): string =>
    `${key}:${value ? ` ${JSON.stringify(value)}` : ""}`;
  const origin = url || agent !== handleOf(agent) ? field("url", url) : "from:";
  return ["---", "kind: source", `agent: ${agent}`, field("file", file), origin, "---\n"].join("\n");
}

// Random lives of ideas under rules 2, in labs of one, two and three families. Every shift is one that the planner chose.
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { awaitsRuling, findingsOf, isLive } from "../../tools/conveyor/state.ts";
import { testsOwed } from "../../tools/conveyor/tests/owed.ts";
import { authorOf } from "../../tools/core/people.ts";
import { plan } from "../../tools/planner/plan.ts";
import { EMPTY_RUN } from "../../tools/planner/run-state.ts";
import { wordToOwner } from "../../tools/report/owner-words.ts";
import { deliveryOf, MemoryLab, POLICY, record, shiftRecord } from "../support/memory-lab.ts";

const CODE = { "ada/claude": "a", "bo/codex": "b", "cy/gemini": "c" };
const GATES = ["novelty", "soundness", "testability", "feasibility"];

/** The fields of a shift that is well formed for its cell. `luck` is how seldom a choice goes against the idea. */
function fieldsOf(lab, idea, { role, agent }, pick, luck) {
  const rarely = () => pick([true, ...Array(luck).fill(false)]);
  const result = (name) =>
    rarely() && rarely()
      ? `{ test: ${name}, cannot: Unclear }`
      : `{ test: ${name}, code: evidence/${rarely() ? pick(["zero", "lines"]) : CODE[agent]}.js }`;
  const owed = role === "R3" ? GATES : testsOwed(lab.state, idea, role, authorOf(lab.state, agent)).map((t) => t.name);
  const anchor = pick([
    "",
    ", anchor: { TOO_COSTLY, code: evidence/b.js }",
    ", anchor: { kind: missed, test: soundness }",
  ]);
  const finding = `findings: [{ severity: ${pick(["FATAL", "REFRAME"])}, summary: A fault${anchor} }]`;
  return [
    role === "R3" && "tests: [ALL_TESTS]",
    owed.length && `results: [${owed.map(result)}]`,
    ["L", "R4", "R8"].includes(role) && rarely() && finding,
    role === "R8" && `score: ${rarely() ? 2 : 8}`,
    role === "R6" && "feasibility: [{ item: Supply, test: feasibility }]",
  ]
    .filter(Boolean)
    .join("\n");
}

/** Rulings from the boldest to the one that is always allowed. */
function rulingsOf(lab, idea, { agent }, pick) {
  const verdict = pick(["upheld", "dismissed", "beside-the-point"]);
  const rulings = findingsOf(lab.state, idea)
    .filter(awaitsRuling)
    .map(({ id }) => `{ finding: ${id}, verdict: ${verdict}, reason: So, code: evidence/${CODE[agent]}.js }`);
  const gates = GATES.map((gate) => `{ gate: ${gate}, to: passed }`);
  const exits = [
    "promote",
    `${pick(["repair", "repair", "park", "kill"])}\nabout: ${pick(GATES)}`,
    pick(["repair", "hold"]),
  ];
  return [...exits.map((exit) => `rulings: [${rulings}]\ngates: [${gates}]\nexit: ${exit}`), "exit: hold"];
}

async function work(lab, idea, cell, pick, luck) {
  const submit = (fields, files) =>
    lab.submit({ ...files, "inbox/a.md": shiftRecord(cell.agent, cell.role, idea.id, fields) });
  if (pick([true, ...Array(4 * luck).fill(false)])) return submit("blocked: No luck", {});
  const tries = cell.role === "R5" ? rulingsOf(lab, idea, cell, pick) : [fieldsOf(lab, idea, cell, pick, luck)];
  let judgement = null;
  for (const fields of tries) {
    judgement = await submit(fields, deliveryOf(lab, cell.role, idea.id));
    if (judgement.result === "landed") break;
  }
  return judgement;
}

async function live(families, pick) {
  const lab = await MemoryLab.openWithTests();
  const engines = Object.keys(CODE).slice(0, families);
  const policy = `${POLICY}engines: [${engines.map((agent) => `{ agent: ${agent}, command: x }`)}]\n`;
  await lab.submit({ "ledger.yaml": `${policy}conveyor: { approve: ${pick([true, false, false, false])} }\n` });
  await lab.submit({ "inbox/a.md": record("idea", "ada", "title: An idea") });
  const [luck, refusals] = [pick([2, 5, 12, 60]), []];
  const planned = () =>
    plan(lab.state, EMPTY_RUN, lab.now, { only: ({ subject }) => subject === "I001" }).cells.find(({ agent }) => agent);
  for (let step = 0; step < 80; step++) {
    const idea = lab.state.ideas.get("I001");
    if (!isLive(idea)) return { lab, refusals, end: idea.lifecycle };
    // A blocked cell rests for a day.
    if (!planned()) lab.pass(25);
    const cell = planned();
    if (!cell) return { lab, refusals, end: wordToOwner(lab.state, idea, lab.now) ? "a word to its owner" : "nothing" };
    const { result, diagnostics } = await work(lab, idea, cell, pick, luck);
    if (result !== "landed") refusals.push(`${cell.role}: ${diagnostics[0].message}`);
  }
  return { lab, refusals, end: "nothing" };
}

function stringsIn(value) {
  return typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);
}

describe.each([
  [1, ["a word to its owner"]],
  [2, ["a word to its owner", "proposal-ready"]],
  [3, ["a word to its owner", "proposal-ready"]],
])("with engines of %i families", (families, reached) => {
  const lives = [];

  beforeAll(async () => {
    const choices = fc.infiniteStream(fc.noBias(fc.nat()));
    for (const stream of fc.sample(choices, { seed: 2026, numRuns: Number(process.env.LIVES ?? 14) }))
      lives.push(await live(families, (items) => items[stream.next().value % items.length]));
  });

  test("every idea comes to an end, or to a word to its owner", () => {
    const ends = lives.map(({ end }) => end);
    expect(ends).not.toContain("nothing");
    expect(ends).toEqual(expect.arrayContaining(reached));
    if (families === 1) expect(ends).not.toContain("proposal-ready");
  });

  test("a cell that the planner gives out can be landed", () => {
    expect(lives.flatMap(({ refusals }) => refusals)).toEqual([]);
  });

  test("no effect holds a sentence that its submitters did not write", () => {
    const entries = lives.flatMap(({ lab }) => lab.entries);
    const written = new Set(entries.flatMap(({ data }) => stringsIn(data)));
    const logged = new Set(entries.flatMap(({ effects }) => stringsIn(effects)));
    expect([...logged].filter((text) => text.includes(" ") && !written.has(text))).toEqual([]);
  });
});

import { expect, test } from "vitest";
import { packOf } from "../../tools/packs/pack.ts";
import { appendixOf } from "../../tools/report/appendix.ts";
import { deliveryOf, MemoryLab, POLICY, record, shiftRecord } from "../support/memory-lab.ts";
import { LIBRARY_FILE } from "../support/trial.ts";

const TABLE = "https://zenodo.org/records/1/rates.csv";
const DATA = "evidence/I001/rates.csv";
const LONG_HOW = `${"Take the column Rate as it is. ".repeat(120)}Then sum it.`;
const SPEC = {
  says: "The source is bright",
  how: LONG_HOW,
  inputs: [DATA],
  fact: "total",
  atLeast: 512.25,
  control: { column: "Rate", times: 0.01 },
};

/** Prints 7531.5. `name` makes it one family's own code. */
const sum = (name: string) => `let ${name} = 0;
for (const line of readInput("${DATA}").trim().split("\\n").slice(1)) ${name} += Number(line.split(",")[1]);
console.log(JSON.stringify({ total: ${name}, rows: 2 }));\n`;

async function land(lab: MemoryLab, files: Record<string, string>, options = {}) {
  const { result, diagnostics } = await lab.submit(files, options);
  expect(result, JSON.stringify(diagnostics)).toBe("landed");
}

const asWorker = (agent: string, role: string) => ({ authority: { via: "worker", agent, subject: "I001", role } });

const work = (lab: MemoryLab, agent: string, role: string, fields = "", files = {}) =>
  land(
    lab,
    { "inbox/shift.md": shiftRecord(agent, role, "I001", fields), ...deliveryOf(lab, role, "I001"), ...files },
    asWorker(agent, role),
  );

const pack = (lab: MemoryLab, role: string, agent: string) =>
  packOf(lab.state, { subject: "I001", role, agent, lane: "main", reads: [], task: "Work", record: {} }, (paths) =>
    paths.map((path) => lab.files.get(path)),
  );

const filledIn = (blank: string) => blank.replace(/^ {2}\w+:$/gm, "$& Done");

async function frozenLab(policy = "") {
  const lab = await MemoryLab.open(undefined, 2);
  lab.pages.set(TABLE, "Time,Rate\n1,7000\n2,531.5\n");
  await land(lab, {
    "ledger.yaml": `${POLICY}gates: [soundness, { name: cost, afterPromotion: true, requires: [recomputed] }]\n${policy}`,
    "inbox/idea.md": record("idea", "ada", "title: Pulsations"),
  });
  await work(lab, "ada/claude", "M0", "", {
    "inbox/source.md": record("source", "ada/claude", `file: ${DATA}\nurl: ${TABLE}`),
  });
  await work(lab, "ada/claude", "R2");
  await work(
    lab,
    "ada/claude",
    "R3",
    `handoff: { done: Froze it, found: It is 7531.5, next: Check 7531.5 }
tests: [${JSON.stringify({ name: "bright", gate: "soundness", ...SPEC })}]
results: [{ test: bright, code: evidence/I001/bright-codex.js, uses: [evidence/I001/parts.js] }]`,
    { "evidence/I001/bright-codex.js": sum("first"), "evidence/I001/parts.js": "export const unused = 1;\n" },
  );
  return lab;
}

test("a pack gives a test in full, the fetched data with its origin, and what this lab requires", async () => {
  const lab = await frozenLab("rows: [Exposure]\nconveyor: { minds: agent }\nsandbox: { seconds: 7 }\n");
  const { text, files } = pack(lab, "R5", "cy/gemini");
  for (const part of [
    LONG_HOW,
    "total at least 512.25",
    "met; evidence/I001/bright-codex.js gave 7531.5, and under the control 75.3",
    `${DATA} (25 bytes; sourced, fetched: ${TABLE})`,
    "evidence/counts.csv (6 bytes; not sourced)",
    "cost comes after promotion, and its tests must be recomputed",
    "must have: Exposure",
    "`minds: agent`",
    "7 seconds",
  ])
    expect(text).toContain(part);
  expect([...files.keys()]).toEqual(
    expect.arrayContaining([DATA, "evidence/I001/bright-codex.js", "evidence/I001/parts.js"]),
  );
});

test.each(["R4", "R4-lite"])(
  "%s is not shown the first result, and its blank record lands the second",
  async (role) => {
    const lab = await frozenLab();
    await work(lab, "ada/claude", "R6-lite", "feasibility: [{ item: Flux, test: bright }]", {
      "evidence/I001/estimate.py": "print(7531.5)\n",
    });
    await work(lab, "cy/gemini", "L", "findings: [{ severity: REFRAME, summary: A total of 7531.5 is known }]");
    const { text, files, record: blank } = pack(lab, role, "bo/codex");
    const given = [text, ...[...files.values()].map((bytes) => Buffer.from(bytes).toString())].join("\n");
    expect(given).not.toMatch(/7531|75\.3|let first|unused/);
    expect(text).toContain(LONG_HOW);
    expect(text).toContain("A total of [number] is known");
    expect(files.has(DATA)).toBe(true);

    const [, code] = /^ {2}- \{ test: bright, code: (\S+) \}$/m.exec(blank.text);
    await land(lab, { "inbox/r.md": filledIn(blank.text), [code]: sum("second") }, asWorker("bo/codex", role));
    expect(lab.state.ideas.get("I001").tests[0].status).toBe("passed");
    expect(pack(lab, "R4", "cy/gemini").text).toContain("gave 7531.5");
  },
);

test("a judge gets a finding's test in full, and the examples in its record are a ruling that lands", async () => {
  const lab = await frozenLab();
  const anchor = { kind: "test", ...SPEC, how: `Flaw. ${LONG_HOW}`, atLeast: 640.5, code: "evidence/I001/flaw.js" };
  await work(
    lab,
    "bo/codex",
    "R4",
    `results: [{ test: bright, code: evidence/I001/b.js }]
findings: [${JSON.stringify({ severity: "REFRAME", summary: "It piles up", anchor })}]`,
    { "evidence/I001/b.js": sum("second"), "evidence/I001/flaw.js": sum("flaw") },
  );
  const { text, record: blank } = pack(lab, "R5", "cy/gemini");
  expect(text).toContain(anchor.how);
  expect(text).toContain("total at least 640.5");

  const ruling = filledIn(blank.text)
    .replace(/^# (?!Your|blocked)/gm, "")
    .replace("exit: hold", "exit: repair");
  await land(lab, { "inbox/r.md": ruling, "evidence/I001/f001-gemini.js": sum("judge") }, asWorker("cy/gemini", "R5"));
  expect(lab.state.findings.get("F001").status).toBe("upheld");
  expect(pack(lab, "R3", "ada/claude").text).toMatch(
    /Design 1: bright, for soundness, was passed.*\n.*says: The source is bright\n.*\n.*at least 512.25/,
  );
});

test("a second chance names the doubt and the low score, and what may be quoted", async () => {
  const lab = await frozenLab();
  const result = (name: string, test: string) => [
    `results: [{ test: ${test}, code: evidence/I001/${name}.js }]`,
    { [`evidence/I001/${name}.js`]: sum(name) },
  ];
  await work(lab, "bo/codex", "R4", ...result("second", "bright"));
  await work(lab, "bo/codex", "L");
  await work(lab, "cy/gemini", "R5", "gates: [{ gate: soundness, to: passed }]\nexit: promote");
  const [results, code] = result("third", "cost");
  const cost = JSON.stringify({ gate: "cost", ...SPEC, how: "Sum Rate" });
  await work(lab, "ada/claude", "R6", `tests: [${cost}]\n${results}\nfeasibility: [{ item: Cost, test: cost }]`, code);
  await work(lab, "bo/codex", "R4-lite", ...result("fourth", "cost"));
  await land(lab, LIBRARY_FILE);
  const draft = `${["Summary", "Motivation", "Method", "Feasibility"].map((name) => `# ${name}\nText.\n`).join("")}It is $x = {{bright.total:2}}$, or 0.85.\n# References\nAs in [@doe2020].\n`;
  await work(lab, "ada/claude", "R7", "", { "ideas/I001/draft.md": draft });
  expect(pack(lab, "R8", "bo/codex").text).toMatch(
    /:2\}\} \[= 7500\].*1 of 2 numbers traced.*line 9, typed, with no source: 0\.85.*line 9, computed: \{\{bright.total\}\} = 7531.5/s,
  );
  await work(lab, "bo/codex", "R8", "score: 2\nfindings: [{ severity: FATAL, summary: It has no target }]");
  await work(lab, "cy/gemini", "R5", "gates: [{ gate: cost, to: passed }]");
  const { text } = pack(lab, "R7", "ada/claude");
  expect(text).toContain("{{bright.total}} = 7531.5");
  expect(text).toContain("{{bright.rows}} = 2 (computed, not tested)");
  expect(text).toMatch(/Writing the draft.*\(figure:power\).*no page limit.*plot: \{ mark: line/s);
  expect(text).toContain("F001, a doubt: It has no target");
  expect(text).toMatch(/S\d+, a panel that scored the draft 2/);
  expect(
    appendixOf(lab.state, lab.state.ideas.get("I001"), "lab\n1\nroot", "{{bright.rows}}\n\n![Sky](evidence/sky.png)"),
  ).toMatch(
    /7531.5, met, by ada.claude \| [^|]+ when [^|]+\| 7531.5, met, by bo.codex.*Assumptions.*FATAL F001: It has no target.*2 out of 10 for this draft.*not tested: bright.rows = 2.*Figure 1 \(evidence.sky.png\) is not replayed/s,
  );
});

test("under rules 1 a long anchor keeps its threshold", async () => {
  const lab = await MemoryLab.open();
  const inputs = Array.from({ length: 12 }, (_, index) => `evidence/a-long-name-for-a-table-of-counts-${index}.csv`);
  await land(lab, {
    "inbox/idea.md": record("idea", "ada", "title: Pulsations"),
    ...Object.fromEntries(inputs.map((path) => [path, path])),
  });
  for (const role of ["R2", "R3"]) await work(lab, "ada/claude", role);
  const anchor = `{ kind: power, code: evidence/sum.js, inputs: [evidence/counts.csv, ${inputs}], expect: { power: 0.06 }, needs: { fact: power, atLeast: 0.8125 } }`;
  await work(lab, "bo/codex", "R4", `findings: [{ severity: FATAL, summary: Too faint, anchor: ${anchor} }]`);
  const { text } = pack(lab, "R5", "cy/gemini");
  expect(text).toContain("needs power at least 0.8125");
  expect(text).toContain("10 seconds");
  expect(text).not.toMatch(/sourced|frozen tests/);
});

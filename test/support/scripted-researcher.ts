// A script for the provider that takes one question to proposal-ready through the built-in engine's tools.
// No model stands behind it, and its data are made up.
import { record } from "./lab.ts";
import type { ProviderRequest, Script } from "./provider.ts";

export const QUESTION = "Does the rate rise with the dose?";
const DATA = "evidence/I001/observations.csv";

export const OBSERVATIONS = `dose,rate,error\n${Array.from({ length: 40 }, (_, at) => `${at + 1},${2 * at + 5 + (at % 3)},2\n`).join("")}`;
export const LIBRARY =
  "@article{pearson1895, title={Note on regression and inheritance in the case of two parents}, author={Pearson, Karl}, year={1895}}\n";

const test = (name, gate, says, threshold, control) => ({
  name,
  gate,
  says,
  how: says,
  inputs: [DATA],
  fact: name,
  ...threshold,
  control,
});
const DESIGN = [
  test("highest", "novelty", "No dose above 50 has been tried", { atMost: 50 }, { column: "dose", times: 3 }),
  test(
    "slope",
    "soundness",
    "The rate rises by more than 1.5 for each unit of dose",
    { atLeast: 1.5 },
    { column: "rate", times: 0.1 },
  ),
  test(
    "contrast",
    "testability",
    "The mean rate is over ten times its error",
    { atLeast: 10 },
    { column: "error", times: 5 },
  ),
];
const COUNTS = test(
  "counts",
  "feasibility",
  "A hundred runs give 3,000 counts",
  { atLeast: 3000 },
  { column: "rate", times: 0.1 },
);

const FIRST = `const rows = readInput("${DATA}").trim().split("\\n").slice(1).map((line) => line.split(",").map(Number));
const mean = (of) => rows.reduce((sum, row) => sum + of(row), 0) / rows.length;
const facts = {
  highest: Math.max(...rows.map(([dose]) => dose)),
  slope: (mean(([d, r]) => d * r) - mean(([d]) => d) * mean(([, r]) => r)) / (mean(([d]) => d * d) - mean(([d]) => d) ** 2),
  contrast: mean(([, r]) => r) / mean(([, , e]) => e),
  counts: 100 * mean(([, r]) => r),
};
`;
const SECOND = `let [n, top, x, y, xx, xy, errors] = [0, 0, 0, 0, 0, 0, 0];
for (const found of readInput("${DATA}").matchAll(/^([\\d.]+),([\\d.]+),([\\d.]+)/gm)) {
  const dose = +found[1], rate = +found[2];
  n++; x += dose; y += rate; xx += dose * dose; xy += dose * rate; errors += +found[3];
  if (dose > top) top = dose;
}
const facts = { highest: top, slope: (n * xy - x * y) / (n * xx - x * x), contrast: y / errors, counts: (y * 100) / n };
`;

const DRAFT = `## Summary

We ask for a hundred runs above a dose of {{highest.highest}}.

## Motivation

The rate rises by {{slope.slope}} for each unit of dose.

## Method

We fit a straight line [@pearson1895].

## Feasibility

We expect {{counts.counts}} counts.

## References
`;

const write = (path, content) => ({ name: "write_file", args: { path: `ledger/${path}`, content } });
const append = (text) => ({
  name: "edit_file",
  args: { path: "ledger/ideas/I001/idea.md", old: `---\n${QUESTION}`, new: `---\n${QUESTION}\n\n${text}` },
});

function results(role, program, tests) {
  const pathOf = ({ name }) => `evidence/I001/${name}-${role}.js`;
  const calls = tests.map((each) =>
    write(pathOf(each), `${program}console.log(JSON.stringify({ ${each.name}: facts.${each.name} }));\n`),
  );
  return { calls, results: tests.map((each) => ({ test: each.name, code: pathOf(each) })) };
}

const passed = (tests) => tests.map(({ gate }) => ({ gate, to: "passed" }));

const SHIFTS = {
  R2: () => ({ calls: [append("The rate is proportional to the dose.")] }),
  R3: () => {
    const { calls, ...brought } = results("R3", FIRST, DESIGN);
    return {
      calls: [...calls, append("The design is a straight line through the observations.")],
      tests: DESIGN,
      ...brought,
    };
  },
  L: () => ({}),
  R4: () => results("R4", SECOND, DESIGN),
  R5: (pack) =>
    pack.includes(COUNTS.says) ? { gates: passed([COUNTS]), exit: "hold" } : { gates: passed(DESIGN), exit: "promote" },
  "R6-lite": () => ({ blocked: "The script makes no estimate" }),
  R6: () => ({
    ...results("R6", FIRST, [COUNTS]),
    tests: [COUNTS],
    feasibility: [{ item: "Exposure", test: "counts" }],
  }),
  "R4-lite": () => results("R4-lite", SECOND, [COUNTS]),
  R7: () => ({ calls: [write("ideas/I001/draft.md", DRAFT)] }),
  R8: () => ({ score: 7 }),
};

export const researcher: Script = ({ messages }: ProviderRequest) => {
  if (messages.some(({ role }) => role === "assistant")) return { text: "The shift is done." };
  const pack = messages[0].text;
  const [, role, idea] = /^# (\S+) .* on (I\d+)/m.exec(pack);
  const [, agent] = /^agent: (\S+)/m.exec(pack);
  const { calls = [], ...fields } = SHIFTS[role](pack);
  const handoff = { done: "Scripted work", found: "What the script was given", next: "Go on" };
  const shift = record({ kind: "shift", agent, idea, role, handoff, ...fields });
  return { calls: [...calls, write("inbox/record.md", shift), { name: "check", args: {} }] };
};

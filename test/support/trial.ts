// A made-up dose trial for stories about tests: its data, four gates' tests, and three programs that compute them.

const ROWS = Array.from({ length: 24 }, (_, index) => `${index + 1},${2 * index + ((index * 7) % 5)}\n`);

const READ = 'readInput("evidence/trial.csv").trim().split("\\n").slice(1).map((line) => line.split(",").map(Number))';

/** A library with one made-up work, for drafts to cite as `[@doe2020]`. */
export const LIBRARY_FILE = {
  "library/made-up.json": JSON.stringify({
    doe2020: { title: "A made-up study of dose and response", authors: [{ family: "Doe", given: "Jo" }], year: 2020 },
  }),
};

export const TRIAL_FILES = {
  ...LIBRARY_FILE,
  "evidence/trial.csv": `dose,response\n${ROWS.join("")}`,
  "evidence/a.js": `const rows = ${READ};
const sum = (of) => rows.reduce((total, row) => total + of(row), 0);
const [mx, my] = [sum(([x]) => x) / rows.length, sum(([, y]) => y) / rows.length];
const r = sum(([x, y]) => (x - mx) * (y - my)) / Math.sqrt(sum(([x]) => (x - mx) ** 2) * sum(([, y]) => (y - my) ** 2));
console.log(JSON.stringify({ r, top: Math.max(...rows.map(([x]) => x)), mean: my, cost: sum(([x]) => x), fit: { n: rows.length } }));\n`,
  "evidence/b.js": `let [n, x, y, xx, yy, xy, top] = [0, 0, 0, 0, 0, 0, -Infinity];
for (const [a, b] of ${READ}) [n, x, y, xx, yy, xy, top] = [n + 1, x + a, y + b, xx + a * a, yy + b * b, xy + a * b, Math.max(top, a)];
console.log(JSON.stringify({ r: (n * xy - x * y) / Math.sqrt((n * xx - x * x) * (n * yy - y * y)), top, mean: y / n, cost: x }));\n`,
  "evidence/c.js": `const [xs, ys] = [0, 1].map((column) => ${READ}.map((row) => row[column]));
const total = (values) => values.reduce((a, b) => a + b);
const unit = (values) => { const d = values.map((v) => v - total(values) / values.length); return d.map((v) => v / Math.hypot(...d)); };
console.log(JSON.stringify({ r: total(unit(xs).map((v, i) => v * unit(ys)[i])), top: Math.max(...xs), mean: total(ys) / ys.length, cost: total(xs) }));\n`,
  "evidence/lines.js": 'console.log(JSON.stringify({ r: readInput("evidence/trial.csv").split("\\n").length }));\n',
  "evidence/zero.js": "console.log(JSON.stringify({ r: 0, top: 0, mean: 0, cost: 1e6 }));\n",
  "inbox/trial.md": "---\nkind: source\nagent: ada\nfile: evidence/trial.csv\nfrom: Made up for these stories\n---\n",
};

const ON = "inputs: [evidence/trial.csv]";
const SPECS = {
  novelty: `says: The doses go higher than before, how: The largest dose, ${ON}, fact: top, atLeast: 20, control: { column: dose, times: 0.1 }`,
  soundness: `says: The response rises with the dose, how: Pearson's r, ${ON}, fact: r, atLeast: 0.8, control: { column: response, shuffle: true }`,
  testability: `says: The response can be measured, how: The mean response, ${ON}, fact: mean, atLeast: 10, control: { column: response, add: -100 }`,
  feasibility: `says: There is enough of the drug, how: The sum of the doses, ${ON}, fact: cost, atMost: 400, control: { column: dose, times: 10 }`,
};
const test = (gate) => `{ gate: ${gate}, ${SPECS[gate]} }`;
const results = (code, gates) => gates.map((gate) => `{ test: ${gate}, code: evidence/${code}.js }`).join(", ");
const [ALL, EARLY] = [Object.keys(SPECS), ["novelty", "soundness", "testability"]];
const OTHERS = ALL.filter((gate) => gate !== "soundness");

/** Words that stand for parts of a record. `OTHER_` is all but soundness, and `EARLY_` all but feasibility. */
export const TRIAL_WORDS = {
  ALL_TESTS: ALL.map(test).join(", "),
  OTHER_TESTS: OTHERS.map(test).join(", "),
  EARLY_TESTS: EARLY.map(test).join(", "),
  SOUND_AND_TESTABLE: ["soundness", "testability"].map(test).join(", "),
  LATE_TEST: test("feasibility"),
  CORRELATION: SPECS.soundness.replace(", atLeast: 0.8", ""),
  ...Object.fromEntries(
    ["a", "b", "c"].flatMap((code) => [
      [`ALL_BY_${code.toUpperCase()}`, results(code, ALL)],
      [`OTHERS_BY_${code.toUpperCase()}`, results(code, OTHERS)],
      [`EARLY_BY_${code.toUpperCase()}`, results(code, EARLY)],
    ]),
  ),
  PASS_EARLY: EARLY.map((gate) => `{ gate: ${gate}, to: passed }`).join(", "),
  /** An attacker's own test, which is met. */
  TOO_COSTLY: `kind: test, says: The trial uses too much of the drug, how: The sum of the doses, ${ON}, fact: cost, atLeast: 250, control: { column: dose, times: 0.1 }`,
  LINE_COUNT: `{ kind: recompute, code: evidence/lines.js, ${ON}, expect: { r: 26 } }`,
};

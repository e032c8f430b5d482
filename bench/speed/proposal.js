// Times a proposal's PDF, and the adding of a large library. All the data and the works are made up.
// With a folder as its argument, it leaves the lab and the PDF there.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { timed } from "./timed.js";

const CLI = fileURLToPath(new URL("../../dist/bin/gatebook.js", import.meta.url));
const [ROUNDS, WORKS, CITED] = [5, 10_000, 30];
const kept = process.argv[2];
const folder = kept ? resolve(kept) : mkdtempSync(join(tmpdir(), "gatebook-bench-"));
const lab = join(folder, "lab");
process.env.XDG_CONFIG_HOME = join(folder, "config");

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const gatebook = (...args) =>
  execFileSync(process.execPath, [CLI, ...args], { cwd: lab, encoding: "utf8", stdio: "pipe" });
const record = (fields, body = "") => `---\n${JSON.stringify(fields)}\n---\n${body}`;

function land(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(lab, "ledger", path)), { recursive: true });
    writeFileSync(join(lab, "ledger", path), text, { flag: /^ledger|idea\.md$/.test(path) ? "a" : "w" });
  }
  gatebook("reduce");
}

function shift(agent, role, fields, files) {
  const handoff = { done: "Scripted", found: "Nothing", next: "Go on" };
  land({ ...files, "inbox/a.md": record({ kind: "shift", agent, idea: "I001", role, handoff, ...fields }) });
}

const bibtex = (count) =>
  times(
    count,
    (n) => String.raw`@ARTICLE{work${n},
  author = {{M{\"u}ller${n}}, A.~B. and {Doe}, Jo and {van Roe}, C. and {Poe}, D. and {Loe}, E.},
  title = "{A made-up study of source ${n}, at $\alpha$ and in {X}-rays}",
  journal = {\mnras}, keywords = {made up, timing}, year = ${1980 + (n % 45)}, month = jan,
  volume = {${n % 500}}, number = {2}, pages = {${n}-${n + 9}}, doi = {10.5555/made.${n}},
  archivePrefix = {arXiv}, eprint = {2001.${String(n).padStart(5, "0")}}, adsnote = {Made up}
}`,
  ).join("\n\n");

const DATA = times(1000, (n) => `${n + 1},${(3 + Math.sin(n / 40) + Math.sin(n * n) / 2).toFixed(3)}`).join("\n");
const READ = String.raw`const data = readInput("evidence/data.csv").split("\n").map((line) => line.split(",").map(Number));`;
const ROWS = `${READ}
const all = data.map(([day, rate]) => ({ day, rate, error: 0.3, fit: 3 + Math.sin(day / 40), flux: (rate * 1e-12) / day,
  band: ["Soft", "Medium", "Hard"][day % 3], site: "Site " + Math.ceil(day / 3) }));`;
const FIGURES = [
  [1000, { mark: "points", x: "day", y: "rate", error: "error", curve: "fit" }],
  [1000, { mark: "line", x: "day", y: "flux", series: "band", xLog: true, yLog: true, yLabel: "Flux (erg cm⁻² s⁻¹)" }],
  [1000, { mark: "histogram", x: "rate", series: "band", referenceLines: [{ x: 3, label: "Mean" }] }],
  [12, { mark: "bars", x: "site", y: "rate", series: "band", error: "error" }],
  [30, { mark: "points", x: "day", y: "flux", series: "band", referenceLines: [{ y: 1e-12, label: "Limit" }] }],
];

const paragraph = (n) =>
  `${"This made-up sentence stands in for the argument of a proposal, and is about as long as one. ".repeat(8)}` +
  String.raw`With $\chi^2_{${n}} < 2$ the mean is {{soundness.mean}} [@work${n % CITED}].`;
const section = (n) =>
  [
    `## Part ${n + 1}\n\nThe data are in \`evidence/data.csv\`.`,
    ...times(6, (at) => paragraph(n * 6 + at)),
    String.raw`$$P_${n} = \frac{1}{N} \sum_{j=1}^{N} \int_0^\infty f_j(x)\,e^{-x^2}\,dx \label{eq:${n}}$$`,
    `See @fig:f${n} and @eq:${n}.\n\n![Made-up rows.](figure:f${n})`,
    `| Quantity | Value |\n| --- | --- |\n${"| Mean | {{soundness.mean:2}} |\n".repeat(3)}\nTable: Made-up values.`,
  ].join("\n\n");

function makeLab() {
  mkdirSync(lab, { recursive: true });
  const agents = ["a:alpha", "b:beta", "c:gamma"].flatMap((agent) => ["--agent", agent]);
  gatebook("init", "--rules", "2", "--owner", "ada", "--email", "ada@example.org", "--no-workflows", ...agents);
  writeFileSync(join(folder, "library.bib"), bibtex(CITED));
  gatebook("add", join(folder, "library.bib"));
  land({
    "ledger.yaml": "\ngates: [{ name: soundness, requires: [] }]\n",
    "inbox/a.md": record({ kind: "idea", agent: "ada", title: "A made-up idea" }, "Is it so?\n"),
    "evidence/data.csv": DATA,
    "evidence/mean.js": `${READ}console.log({ mean: data.reduce((sum, row) => sum + row[1], 0) / data.length });`,
  });
  const test = { gate: "soundness", says: "It is", how: "The mean", inputs: ["evidence/data.csv"], fact: "mean" };
  const design = { tests: [{ ...test, atLeast: 1 }], results: [{ test: "soundness", code: "evidence/mean.js" }] };
  shift("ada/a", "R2", {}, { "ideas/I001/idea.md": "It is.\n" });
  shift("ada/a", "R3", design, { "ideas/I001/idea.md": "Take the mean.\n" });
  shift("ada/b", "L");
  shift("ada/b", "R4");
  shift("ada/c", "R5", { gates: [{ gate: "soundness", to: "passed" }], exit: "promote" });
  shift("ada/a", "R6", { feasibility: [{ item: "Mean", test: "soundness" }] });
  const figures = FIGURES.map(([, plot], n) => ({
    name: `f${n}`,
    code: `evidence/f${n}.js`,
    inputs: test.inputs,
    plot,
  }));
  const code = FIGURES.map(([rows], n) => [figures[n].code, `${ROWS}console.log({ rows: all.slice(0, ${rows}) });`]);
  const draft = `# A made-up proposal\n\n${times(5, section).join("\n\n")}\n`;
  shift("ada/a", "R7", { figures }, { ...Object.fromEntries(code), "ideas/I001/draft.md": draft });
}

function report(what, target, round) {
  const rounds = times(ROUNDS, round);
  const median = (field) =>
    rounds
      .map((runs) => runs.reduce((sum, run) => sum + run[field], 0))
      .sort((a, b) => a - b)
      [Math.floor(ROUNDS / 2)].toFixed(2);
  console.log(`| ${what} | ${median("seconds")} s | ${median("cpu")} s | under ${target} s |`);
}

makeLab();
const exporting = ["export", "I001", "--out", join(folder, "proposal.pdf")];
const { pages } = JSON.parse(gatebook(...exporting, "--json"));
console.log("| Work | On the clock | CPU, user and system | Target |\n| --- | --- | --- | --- |");
report(`\`export\` of ${pages} pages with five figures`, 2, () => [timed(lab, [process.execPath, CLI, ...exporting])]);

writeFileSync(join(folder, "large.bib"), bibtex(WORKS));
report(`\`add\` and \`reduce\` of ${WORKS.toLocaleString("en")} BibTeX entries`, 10, () => {
  const copy = join(folder, "copy");
  rmSync(copy, { recursive: true, force: true });
  cpSync(lab, copy, { recursive: true });
  return [["add", join(folder, "large.bib")], ["reduce"]].map((args) => timed(copy, [process.execPath, CLI, ...args]));
});
if (!kept) rmSync(folder, { recursive: true });

// Rules 2 on real data, through the command line. The agents are scripted: one family writes Python, the other JavaScript.
import { execFile, execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { CLI, idea, Lab, record, scratch, shift } from "../support/lab.ts";
import { BIB, CURVE, DRAFT, FIGURE_CODE, FIGURES } from "../support/m51-proposal.ts";
import { recordedReply } from "../support/recorded-catalogues.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";
import { Site } from "../support/site.ts";
import { host, launch, reader, violationsOn } from "./site/browser.ts";

const POINTINGS = "evidence/xmm_observations.csv";
const [AUTHOR, REVIEWER, JUDGE] = ["ada/claude", "ada/codex", "ada/gemini"];

const ARCHIVE = {
  name: "archive",
  gate: "novelty",
  says: "XMM-Newton has no pointing at M51 with more than 30 ks of pn exposure, so none holds the 50 ks that we ask for",
  how: "The largest pn_ks among the rows whose nearest_galaxy is NGC5194. An empty cell is 0",
  inputs: [POINTINGS],
  fact: "longest",
  atMost: 30,
  control: { column: "pn_ks", times: 3 },
};

const periodBetween = (shortest, longest) => ({
  name: "period",
  gate: "soundness",
  says: `The light curve has a period between ${shortest} and ${longest} days`,
  how: `The highest Lomb-Scargle power of Rate less its mean against Time in days, at 300 even steps in frequency from 1/${longest} to 1/${shortest} inclusive, over twice the population variance`,
  inputs: [CURVE],
  fact: "peak",
  atLeast: 15,
  control: { column: "Rate", shuffle: true },
});

const CONTRAST = {
  name: "contrast",
  gate: "testability",
  says: "The source varies by at least twice a snapshot's error, so monitoring can tell its high state from its low",
  how: "The population standard deviation of Rate over the mean of Ratepos",
  inputs: [CURVE],
  fact: "ratio",
  atLeast: 2,
  control: { column: "Ratepos", times: 3 },
};

const COUNTS = {
  name: "counts",
  gate: "feasibility",
  says: "50 ks with the pn camera gives the 3,000 counts that a spectrum needs",
  how: "The mean Rate, times 10 as the assumed ratio of pn to Swift XRT counts, times 50,000 s",
  inputs: [CURVE],
  fact: "counts",
  atLeast: 3000,
  control: { column: "Rate", times: 0.1 },
};

const PYTHON_CURVE = `import json, math, statistics
rows = [line.split() for line in open("${CURVE}") if line[0].isdigit()]
days, rate, error = ([float(row[at]) / unit for row in rows] for at, unit in ((0, 86400), (3, 1), (4, 1)))
`;

const python = (shortest, longest) => ({
  archive: `import csv, json
rows = [row for row in csv.DictReader(open("${POINTINGS}")) if row["nearest_galaxy"] == "NGC5194"]
print(json.dumps({"longest": max(float(row["pn_ks"] or 0) for row in rows)}))`,
  period: `${PYTHON_CURVE}
mean, variance = statistics.fmean(rate), statistics.pvariance(rate)
def power(frequency):
    w = 2 * math.pi * frequency
    offset = math.atan2(sum(math.sin(2 * w * t) for t in days), sum(math.cos(2 * w * t) for t in days)) / 2
    waves = [[wave(w * t - offset) for t in days] for wave in (math.cos, math.sin)]
    return sum(sum((r - mean) * x for r, x in zip(rate, xs)) ** 2 / sum(x * x for x in xs) for xs in waves) / (2 * variance)
best = max((1 / ${longest} + (1 / ${shortest} - 1 / ${longest}) * step / 299 for step in range(300)), key=power)
print(json.dumps({"peak": power(best), "days": round(1 / best, 1)}))`,
  contrast: `${PYTHON_CURVE}print(json.dumps({"ratio": statistics.pstdev(rate) / statistics.fmean(error)}))`,
  counts: `${PYTHON_CURVE}print(json.dumps({"counts": statistics.fmean(rate) * 10 * 50000}))`,
});

const JAVASCRIPT_CURVE = `const rows = readInput("${CURVE}").split("\\n").filter((line) => /^\\d/.test(line)).map((line) => line.split(/\\s+/).map(Number));
const meanOf = (of) => rows.reduce((sum, row) => sum + of(row), 0) / rows.length;
const mean = meanOf((row) => row[3]);
const variance = meanOf((row) => (row[3] - mean) ** 2);
`;

// The power comes from a least-squares fit here, and from Scargle's time offset in the Python.
const javascript = (shortest, longest) => ({
  archive: `const rows = readInput("${POINTINGS}").split("\\n").map((line) => line.split(",").slice(-4));
console.log(JSON.stringify({ longest: Math.max(...rows.filter((row) => row[0] === "NGC5194").map((row) => Number(row[1]))) }));`,
  period: `${JAVASCRIPT_CURVE}let peak = 0;
for (let step = 0; step < 300; step++) {
  const w = (2 * Math.PI * (1 / ${longest} + ((1 / ${shortest} - 1 / ${longest}) * step) / 299)) / 86400;
  let cc = 0, ss = 0, cs = 0, yc = 0, ys = 0;
  for (const row of rows) {
    const c = Math.cos(w * row[0]), s = Math.sin(w * row[0]), y = row[3] - mean;
    cc += c * c; ss += s * s; cs += c * s; yc += y * c; ys += y * s;
  }
  peak = Math.max(peak, (ss * yc * yc - 2 * cs * yc * ys + cc * ys * ys) / (cc * ss - cs * cs) / (2 * variance));
}
console.log(JSON.stringify({ peak }));`,
  contrast: `${JAVASCRIPT_CURVE}console.log(JSON.stringify({ ratio: Math.sqrt(variance) / meanOf((row) => row[4]) }));`,
  counts: `${JAVASCRIPT_CURVE}console.log(JSON.stringify({ counts: mean * 5e5 }));`,
});

/** Where `.ci/run` has made no install outside the checkout, the checkout's own program stands in. */
const INSTALLED = process.env.GATEBOOK_INSTALLS ? join(process.env.GATEBOOK_INSTALLS, "tarball/bin/gatebook") : CLI;
const SECTIONS =
  "[Abstract, Scientific justification, Observing plan, Technical feasibility, Previous observations, References]";

const output = (program, ...args) => String(execFileSync(program, args));

function onlyNodeAndGit() {
  const folder = scratch();
  symlinkSync(process.execPath, join(folder, "node"));
  symlinkSync(output("sh", "-c", "command -v git").trim(), join(folder, "git"));
  return folder;
}

describeWithSharedData("M51 ULX-7 under rules 2", () => {
  let lab: Lab;
  const work = (agent, id, role, fields = {}, files = {}) =>
    lab.land({ ...files, "inbox/shift.md": shift(agent, id, role, fields) });
  const ideaWith = (id, text) => ({ [`ideas/${id}/idea.md`]: `${lab.read(`ideas/${id}/idea.md`)}\n${text}\n` });
  const writeHypothesis = (id, text) => work(AUTHOR, id, "R2", {}, ideaWith(id, text));
  const lifecycleOf = (id) =>
    lab
      .entries()
      .flatMap(({ effects }) => effects)
      .findLast((each) => each.type === "lifecycle" && each.idea === id)?.to;

  /** Lands a shift with code for these tests, and gives what the log holds of each result. */
  function bringResults(agent, id, role, programs, names, fields = {}) {
    const pathOf = (name) => `evidence/${id}/${name}.${agent === AUTHOR ? "py" : "js"}`;
    const results = names.map((test) => ({ test, code: pathOf(test) }));
    if (role === "R3")
      lab.write(ideaWith(id, "The design is to test this on Swift's light curve and XMM-Newton's pointings."));
    const start = lab.entries().length;
    work(
      agent,
      id,
      role,
      { results, ...fields },
      Object.fromEntries(names.map((name) => [pathOf(name), programs[name]])),
    );
    const effects = lab
      .entries()
      .slice(start)
      .flatMap(({ effects }) => effects);
    return Object.fromEntries(
      effects.filter(({ type }) => type === "result").map(({ test, is, value }) => [test, [is, value]]),
    );
  }

  beforeAll(() => {
    lab = new Lab();
    const agents = ["claude:anthropic", "codex:openai", "gemini:google"].flatMap((agent) => ["--agent", agent]);
    lab.ok("init", "--rules", "2", "--owner", "ada", "--email", "ada@example.org", ...agents, "--no-workflows");
    lab.ok("add", sharedData("astronomy/M51_ULX7_lightcurve.qdp"), "--from", "Swift XRT monitoring of M51 ULX-7");
    lab.ok("add", sharedData("astronomy/xmm_observations.csv"), "--from", "XMM-Newton pointings at nearby galaxies");
    lab.land({
      "ledger.yaml": `${lab.read("ledger.yaml")}\nsections: ${SECTIONS}\n`,
      "inbox/a.md": idea("A spectrum in the high state of the 39-day cycle"),
      "inbox/b.md": idea("A 10-day cycle"),
    });
  });

  it("takes the 39-day cycle through its gates", () => {
    const tests = [ARCHIVE, periodBetween(30, 50), CONTRAST];
    const names = tests.map(({ name }) => name);
    const expected = {
      archive: ["met", 21.45],
      period: ["met", expect.closeTo(32, -1)],
      contrast: ["met", expect.closeTo(2.461, 2)],
    };
    writeHypothesis("I001", "The source is brightest once in about 39 days.");
    expect(bringResults(AUTHOR, "I001", "R3", python(30, 50), names, { tests })).toEqual(expected);
    work(REVIEWER, "I001", "L");
    expect(bringResults(REVIEWER, "I001", "R4", javascript(30, 50), names)).toEqual(expected);
    work(JUDGE, "I001", "R5", { gates: tests.map(({ gate }) => ({ gate, to: "passed" })), exit: "promote" });
    expect(lifecycleOf("I001")).toBe("developing");

    const table = { tests: [COUNTS], feasibility: [{ item: "Exposure", test: "counts" }] };
    const counts = { counts: ["met", expect.closeTo(5848, 0)] };
    expect(bringResults(AUTHOR, "I001", "R6", python(30, 50), ["counts"], table)).toEqual(counts);
    expect(bringResults(REVIEWER, "I001", "R4-lite", javascript(30, 50), ["counts"])).toEqual(counts);
    work(JUDGE, "I001", "R5", { gates: [{ gate: "feasibility", to: "passed" }], exit: "hold" });
    expect(lifecycleOf("I001")).toBe("developing");
  }, 120_000);

  it("installed, refuses an invented DOI and a real one under another title, on Crossref's recorded replies", async () => {
    const server = createServer((request, reply) => {
      const { status, headers, body } = recordedReply(new URL(request.url, "http://127.0.0.1"));
      reply.writeHead(status, headers).end(body);
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    onTestFinished(() => server.close().closeAllConnections());
    const mirror = `catalogues: [{ name: crossref, url: "http://127.0.0.1:${server.address().port}" }]`;
    lab.land({ "ledger.yaml": `${lab.read("ledger.yaml")}allowedHosts: [127.0.0.1]\n${mirror}\n` });
    const reference = (key, doi) => record({ kind: "reference", agent: AUTHOR, key, doi, title: "The cycle of ULX-7" });
    lab.write({
      "inbox/a.md": reference("invented", "10.1371/notarealdoi"),
      "inbox/b.md": reference("retitled", "10.1038/srep16696"),
    });
    const options = { cwd: lab.dir, env: { ...lab.env, PATH: onlyNodeAndGit() } };
    const printed = await new Promise((done) =>
      execFile("node", [INSTALLED, "reduce", "--json"], options, (_, stdout) => done(stdout)),
    );
    lab.git("clean", "-fdq");
    expect(JSON.parse(printed).submissions.map(({ result }) => result)).toEqual(["refused"]);
    expect(printed).toMatch(/notarealdoi is not in crossref.*Single-molecule FRET studies/s);
  }, 120_000);

  it("installed, with only Node and git, makes it a PDF with two figures and references from its library", () => {
    const [folder, env] = [scratch(), { ...lab.env, PATH: onlyNodeAndGit() }];
    const gatebook = (...args) => String(execFileSync("node", [INSTALLED, ...args], { cwd: lab.dir, env }));
    writeFileSync(join(folder, "library.bib"), BIB);
    gatebook("add", join(folder, "library.bib"));
    gatebook("reduce");
    lab.write({
      ...FIGURE_CODE,
      "ideas/I001/draft.md": DRAFT,
      "inbox/a.md": shift(AUTHOR, "I001", "R7", { figures: FIGURES }),
    });
    expect(gatebook("replay", "ledger/inbox/a.md")).toContain("the figure periodogram has 898 rows");
    const counted = gatebook("check");
    gatebook("reduce");
    lab.write({ "inbox/a.md": shift(REVIEWER, "I001", "R8", { score: 7 }) });
    gatebook("reduce");
    expect(lifecycleOf("I001")).toBe("proposal-ready");

    const pdf = join(folder, "proposal.pdf");
    const { pages, warnings } = JSON.parse(gatebook("export", "I001", "--out", pdf, "--appendix", "--json"));
    expect(warnings).toEqual([]);
    expect(counted).toContain(`a PDF of ${pages - 1} pages`);
    const text = output("pdftotext", pdf, "-").replace(/\s+/g, " ");
    for (const words of [
      "Observing proposal",
      "Bachetti et al. (2014) showed",
      "In Figure 1, Equation (1) peaks",
      "Period (days)",
      "Figure 1. The periodogram",
      "maximum of Fig. 2.",
      "Swift XRT rate",
      "Table 1. What the request rests on.",
      "Scargle, J. D. (1982). Studies in astronomical",
      "263, 835–853",
      "Computed, not tested: period.days = 39.4",
      "3 works from an owner’s library",
      "the idea by ada; the design by ada/claude; the literature check by ada/codex",
      "Figure 2 is replayed from evidence/I001/folded.js",
    ])
      expect(text).toContain(words);
    expect(text).not.toMatch(/@|•|\{[{#]/);
  }, 120_000);

  it("shows the same drawings on the idea's page as in an export", async () => {
    const folder = scratch();
    lab.ok("export", "I001", "--out", join(folder, "a.md"));
    const markdown = readFileSync(join(folder, "a.md"), "utf8");
    expect(markdown).toMatch(
      /\\tag\{1\}\$\$\n.*!\[Figure 1\. The periodogram.*\(figures\/I001-periodogram.svg\).*\nTable 1\. What/s,
    );
    const { page, faults } = await reader(await launch(), await host(new Site(lab)));
    await page.goto("./ideas/I001/");
    const drawn = await page
      .locator("img.plot")
      .evaluateAll((all) => all.map(({ src, naturalWidth }) => naturalWidth && src));
    const files = FIGURES.map(({ name }) => readFileSync(join(folder, `figures/I001-${name}.svg`), "base64"));
    expect(drawn).toEqual(files.map((file) => `data:image/svg+xml;base64,${file}`));
    await page.locator(".paper").getByRole("link", { name: "2", exact: true }).click();
    expect(await page.locator(":target").innerText()).toMatch(
      /^Figure 2\. The light curve, folded on the peak of Figure\s1/,
    );
    expect([...faults, ...(await violationsOn(page))]).toEqual([]);
  }, 120_000);

  it("gives LaTeX that compiles where it lies, with its figures and its .bib, and Word with both drawings", () => {
    const cwd = scratch();
    writeFileSync(join(cwd, "a.bib"), "% The author's own\n");
    expect(lab.json("export", "I001", "--out", join(cwd, "a.tex")).warnings).toEqual([]);
    expect(readFileSync(join(cwd, "a.bib"), "utf8")).toBe("% The author's own\n");
    expect(readFileSync(join(cwd, "a.tex"), "utf8")).toContain("\\citep{scargle1982}");
    for (const program of ["xelatex", "bibtex", "xelatex", "xelatex"]) execFileSync(program, ["a"], { cwd });
    const text = output("pdftotext", join(cwd, "a.pdf"), "-").replace(/\s+/g, " ");
    expect(text).toMatch(
      /Bachetti et al\. \(2014\) showed.*Period \(days\).*Figure 2: The light curve.*Scargle\. Studies/,
    );
    expect(text.match(/References|\?/g)).toEqual(["References"]);
    lab.ok("export", "I001", "--out", join(cwd, "a.docx"));
    expect(output("pandoc", join(cwd, "a.docx"), "--quiet", "--to", "plain")).toContain("Figure 2. The light curve");
    expect(new Set(readFileSync(join(cwd, "a.docx"), "latin1").match(/word\/media\/\w+\.svg/g)).size).toBe(2);
  }, 120_000);

  it("kills the 10-day cycle on its own failed test", () => {
    const tests = [ARCHIVE, periodBetween(9.5, 10.5), CONTRAST];
    const names = tests.map(({ name }) => name);
    const missed = { period: ["missed", expect.closeTo(2.6, 0)] };
    writeHypothesis("I002", "The source is brightest once in 10 days.");
    expect(bringResults(AUTHOR, "I002", "R3", python(9.5, 10.5), names, { tests })).toMatchObject(missed);
    const anchor = { kind: "missed", test: "period" };
    const findings = [{ severity: "FATAL", gate: "soundness", summary: "There is no peak near 10 days", anchor }];
    expect(bringResults(REVIEWER, "I002", "R4", javascript(9.5, 10.5), names, { findings })).toMatchObject(missed);
    const rulings = [{ finding: "F001", verdict: "upheld" }];
    work(JUDGE, "I002", "R5", { rulings, gates: [{ gate: "soundness", to: "failed" }], exit: "kill" });
    expect(lifecycleOf("I002")).toBe("killed");
  }, 120_000);

  it("gives the same numbers when the whole ledger is replayed", () => {
    const verified = lab.json("verify", "--replay");
    expect(verified).toMatchObject({ ok: true, replayed: 16 });
    expect(JSON.stringify(verified)).not.toContain("addresses served");
  }, 120_000);
});

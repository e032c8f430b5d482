// Rules 2 on real data, through the command line. The agents are scripted: one family writes Python, the other JavaScript.
import { beforeAll, expect, it } from "vitest";
import { idea, Lab, shift } from "../support/lab.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";

const CURVE = "evidence/M51_ULX7_lightcurve.qdp";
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

const DRAFT = `## Summary

We ask for 50 ks on M51 ULX-7, in the high state of its {{period.days}}-day cycle.

## Motivation

The longest pn exposure of M51 in our list of pointings is {{archive.longest}} ks.

## Method

The cycle has a Lomb-Scargle power of {{period.peak}} [@scargle1982]. Swift monitoring will trigger the pointing.

## Feasibility

We expect {{counts.counts}} counts.

## References
`;

const LIBRARY = JSON.stringify({
  scargle1982: {
    title:
      "Studies in astronomical time series analysis. II. Statistical aspects of spectral analysis of unevenly spaced data",
    authors: [{ family: "Scargle", given: "J. D." }],
    year: 1982,
    doi: "10.1086/160554",
  },
});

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
      "inbox/a.md": idea("A spectrum in the high state of the 39-day cycle"),
      "inbox/b.md": idea("A 10-day cycle"),
    });
  });

  it("takes the 39-day cycle to proposal-ready", () => {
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
    work(AUTHOR, "I001", "R7", {}, { "ideas/I001/draft.md": DRAFT, "library/timing.json": LIBRARY });
    expect(lifecycleOf("I001")).toBe("developing");
    work(REVIEWER, "I001", "R8", { score: 7 });
    expect(lifecycleOf("I001")).toBe("proposal-ready");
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
    expect(lab.json("verify", "--replay")).toMatchObject({ ok: true, replayed: 14 });
  }, 120_000);
});

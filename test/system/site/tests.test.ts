// The dashboard of a ledger that began on rules 1 and was upgraded. Its data are made up, and its shifts are scripted.

import type { Browser } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { sha256Hex } from "../../../tools/log/digest.ts";
import { idea, Lab, record, shift } from "../../support/lab.ts";
import { Site } from "../../support/site.ts";
import { LIBRARY_FILE } from "../../support/trial.ts";
import { host, launch, press, reader, violationsOn } from "./browser.ts";

const HOSTILE = `</text></svg><img src=x onerror=alert(1)><script>alert(2)</script>"'&`;
const CURVE = "evidence/curve.csv";
const table = (rateAt) => `t,rate\n${Array.from({ length: 40 }, (_, t) => `${t},${rateAt(t)}\n`).join("")}`;
const ROWS = `readInput("${CURVE}").trim().split("\\n").slice(1).map((line) => line.split(",").map(Number))`;
const FILES = {
  [CURVE]: table((t) => 2 * t + ((t * 7) % 5) - 4),
  "evidence/flat.csv": table(() => 3),
  "evidence/mean.js": "export const mean = (values) => values.reduce((sum, each) => sum + each, 0) / values.length;",
  "evidence/claude.js": `import { mean } from "./mean.js";
    const rows = ${ROWS}, rates = rows.map(([, rate]) => rate);
    const slope = mean(rows.map(([t, rate]) => (t - 19.5) * rate)) / mean(rows.map(([t]) => (t - 19.5) ** 2));
    console.log(JSON.stringify({ slope, mean: mean(rates), least: Math.min(...rates), most: Math.max(...rates), ${JSON.stringify(HOSTILE)}: Math.max(...rates) }));`,
  "evidence/codex.js": `let [xy, xx, sum, least, most] = [0, 0, 0, 1e9, -1e9];
    for (const [t, y] of ${ROWS}) { xy += (t - 19.5) * y; xx += (t - 19.5) ** 2; sum += y; least = Math.min(least, y); most = Math.max(most, y); }
    console.log(JSON.stringify({ slope: xy / xx, mean: sum / 40, least, most }));`,
  "evidence/constant.js": "console.log(JSON.stringify({ slope: 2 }));",
};
const CODE = {
  claude: { code: "evidence/claude.js", uses: ["evidence/mean.js"] },
  codex: { code: "evidence/codex.js" },
};

const asks = (says, fact, threshold, control) => ({
  says,
  how: `The ${fact} of rate`,
  inputs: [CURVE],
  fact,
  ...threshold,
  control,
});
const SHUFFLE = { column: "rate", shuffle: true };
const TESTS = [
  { gate: "novelty", ...asks("The source is bright", "mean", { atLeast: 0.1 }, { column: "rate", times: 1e-6 }) },
  {
    name: "trend",
    gate: "soundness",
    ...asks(`It brightens ${HOSTILE}`, "slope", { atLeast: 1.5 }, SHUFFLE),
    how: HOSTILE,
  },
  {
    gate: "testability",
    ...asks("The background is oversubtracted", "least", { atMost: -1 }, { with: "evidence/flat.csv" }),
  },
  {
    gate: "feasibility",
    ...asks("It does not saturate", "most", { atLeast: 50, atMost: 90 }, { column: "rate", add: 100 }),
  },
];
const TOO_STEEP = TESTS.with(1, { ...TESTS[1], atLeast: 5 });
const resultsBy = (agent) => TESTS.map(({ name, gate }) => ({ test: name ?? gate, ...CODE[agent] }));
const passed = (...gates) => gates.map((gate) => ({ gate, to: "passed" }));
const DRAFT = ["Summary", "Motivation", "Method", "Feasibility", "References"]
  .map(
    (heading) =>
      `## ${heading}\n\n${heading === "Method" ? "The slope is {{trend.slope}}, and the mean {{trend.mean}}. See [@doe2020]." : "Words."}\n`,
  )
  .join("\n");

let lab: Lab;
let before: Record<string, string>;
let site: Site;
let browser: Browser;
let root: string;

const text = (address, selector) => site.page(address).querySelector(selector).textContent.replace(/\s+/g, " ");
const work = (agent, id, role, fields = {}, files = {}) =>
  lab.land({ "inbox/a.md": shift(`ada/${agent}`, id, role, fields), ...files });
const revised = (id) => ({ [`ideas/${id}/idea.md`]: `${lab.read(`ideas/${id}/idea.md`)}\nMore of the design.\n` });
const freeze = (id, tests, results = resultsBy("claude")) => work("claude", id, "R3", { tests, results }, revised(id));

function underRulesOne() {
  lab.land({
    ...FILES,
    ...Object.fromEntries(["Old", "Rising", "Steep", "Waiting"].map((title, n) => [`inbox/${n}.md`, idea(title)])),
  });
  for (const id of ["I001", "I002", "I003", "I004"]) work("claude", id, "R2", {}, revised(id));
  work("claude", "I001", "R3", {}, revised("I001"));
  work("codex", "I001", "R4");
  const anchor = { kind: "recompute", ...CODE.codex, inputs: [CURVE], expect: { least: -4 } };
  work("gemini", "I001", "R5", { gates: [{ gate: "novelty", to: "failed", anchor }], exit: "park" });
}

/** I002 is repaired once, passes its tests, and is held back by a doubt and a low score. */
function toItsOwner() {
  freeze("I002", TOO_STEEP);
  work("codex", "I002", "R4", { results: resultsBy("codex") });
  work("gemini", "I002", "R5", { gates: [{ gate: "soundness", to: "failed" }], exit: "repair", about: "trend" });
  freeze("I002", TESTS);
  work("codex", "I002", "L");
  work("codex", "I002", "R4", { results: resultsBy("codex") });
  work("gemini", "I002", "R5", {
    gates: passed("novelty", "soundness", "testability", "feasibility"),
    exit: "promote",
  });
  const own = {
    kind: "test",
    ...asks("It is ever above 60", HOSTILE, { atLeast: 60 }, { column: "rate", times: 0.5 }),
    ...CODE.claude,
  };
  work("claude", "I002", "R6", {
    feasibility: [
      { item: "Exposure", test: "trend" },
      { item: `Peak ${HOSTILE}`, anchor: own },
    ],
  });
  lab.land(LIBRARY_FILE);
  work("claude", "I002", "R7", {}, { "ideas/I002/draft.md": DRAFT });
  work("codex", "I002", "R8", { score: 3, findings: [{ severity: "FATAL", summary: "No such source is known" }] });
  work("claude", "I002", "R7", {}, { "ideas/I002/draft.md": `${DRAFT}\nMore words.\n` });
  work("codex", "I002", "R8", { score: 4 });
}

/** I003 is killed by its own failed test and by an attacker's. I004 has a note, a `cannot` and a row that waits. */
function toTheOthers() {
  freeze("I003", TOO_STEEP);
  const attack = {
    kind: "test",
    ...asks("Some rates are negative", "least", { atMost: 0 }, { column: "rate", add: 10 }),
    ...CODE.codex,
  };
  const findings = [{ kind: "missed", test: "trend" }, attack].map((anchor) => ({
    severity: "FATAL",
    gate: "soundness",
    summary: "It is unsound",
    anchor,
  }));
  work("codex", "I003", "R4", { results: resultsBy("codex"), findings });
  const rulings = [
    { finding: "F002", verdict: "upheld" },
    { finding: "F003", verdict: "upheld", ...CODE.claude },
  ];
  work("gemini", "I003", "R5", {
    rulings,
    gates: [{ gate: "soundness", to: "failed", because: "F003" }],
    exit: "kill",
  });
  freeze(
    "I004",
    TESTS,
    resultsBy("claude")
      .with(1, { test: "trend", code: "evidence/constant.js" })
      .with(2, { test: "testability", cannot: HOSTILE }),
  );
  lab.land({
    "inbox/a.md": record({
      kind: "champion",
      agent: "ada",
      idea: "I004",
      milestones: [{ condition: "promoted", by: "2100-02-01" }],
    }),
  });
  work("claude", "I004", "R6", { feasibility: [{ item: "Slope", test: "trend" }] });
  work("gemini", "I004", "R4-lite", { results: resultsBy("codex").with(1, { test: "trend", cannot: "No time" }) });
}

beforeAll(async () => {
  lab = Lab.init();
  lab.env.GATEBOOK_NOW = "2100-01-01";
  underRulesOne();
  const first = new Site(lab);
  before = Object.fromEntries(
    ["how/", "matrix/", "ideas/I001/"].map((address) => [
      address,
      first.page(address).querySelector("main").textContent,
    ]),
  );
  lab.ok("upgrade", "--yes");
  lab.ok("add", CURVE, "--from", `Made up ${HOSTILE}`);
  const gates =
    "[{ name: novelty }, { name: soundness }, { name: testability }, { name: feasibility, afterPromotion: true, requires: [sourced, controlled] }]";
  lab.land({ "ledger.yaml": `${lab.read("ledger.yaml")}rows: [Exposure]\ngates: ${gates}\n` });
  toItsOwner();
  toTheOthers();
  [site, browser] = [new Site(lab, "/lab/", first.out), await launch()];
  root = await host(site);
}, 600_000);

const PAGES = ["", "matrix/", "graveyard/", "how/", "ideas/I001/", "ideas/I002/", "ideas/I003/", "ideas/I004/"];

test("no link is broken, and no page has an id twice", () => {
  expect(site.brokenLinks()).toEqual([]);
  for (const address of PAGES) {
    const ids = [...site.page(address).querySelectorAll("[id]")].map(({ id }) => id);
    expect(ids.filter((id, index) => ids.indexOf(id) < index)).toEqual([]);
  }
});

test.each([
  ["light", 1440],
  ["dark", 390],
])(
  "each page passes axe in %s, fits %i pixels, and keeps hostile text as text",
  { timeout: 300_000 },
  async (colorScheme, width) => {
    const { page, faults } = await reader(browser, root, { colorScheme, viewport: { width, height: 900 } });
    for (const address of PAGES) {
      await page.goto(`./${address}`);
      await page.locator("details.earlier").evaluateAll((all) => all.map((each) => each.setAttribute("open", "")));
      faults.push(...(await violationsOn(page)));
      if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width)
        faults.push(`${address} overflows`);
      expect(await page.locator("main :is(script, [onerror])").count()).toBe(0);
    }
    expect(faults).toEqual([]);
    const trend = page.locator('[data-test="trend"]');
    expect(await trend.locator(".says").innerText()).toBe(`It brightens ${HOSTILE}`);
    expect(await trend.locator(".spec dd").first().innerText()).toBe(HOSTILE);
  },
);

test("a test shows its threshold, each family's value, the controls and where its data came from", () => {
  const tests = site.page("ideas/I002/").querySelectorAll("section > .test");
  const picture = tests[1].querySelector("svg");
  expect(picture.getAttribute("aria-label")).toMatch(
    /^It needs slope ≥ 1.5. anthropic got 2.0\d+ \(met\), and \S+ to \S+ when rate is shuffled. openai got/,
  );
  const places = (selector, name) =>
    [...picture.querySelectorAll(selector)].map((mark) => Number.parseFloat(mark.getAttribute(name)));
  const [bound] = places(".bound", "x1");
  expect(places(".value", "cx").map((place) => place > bound)).toEqual([true, true]);
  expect(places(".control", "cx").map((place) => place < bound)).toEqual(Array(10).fill(true));
  expect(tests[1].querySelector(".origin").textContent).toBe(`added by an owner: Made up ${HOSTILE}`);
  expect(tests[2].querySelector(".spec").textContent).toMatch(/evidence\/flat.csv\s+assumption/);
  expect(text("ideas/I002/", "#earlier-tests")).toBe("1 earlier design, with 4 tests");
  expect(text("ideas/I004/", '[data-test="trend"] .fault')).toContain("says the same when rate is shuffled");
  expect(text("ideas/I004/", '[data-test="testability"]')).toContain(`cannot be coded ${HOSTILE}`);
});

test("a gate's move, a `missed` anchor and a quoted number each lead to what they rest on", () => {
  const target = (address, link) => site.page(address).getElementById(link.getAttribute("href").split("#")[1]);
  const page = site.page("ideas/I002/");
  const moves = [...page.querySelectorAll('.timeline a[href*="#test-trend"]')];
  expect(moves.map((link) => target("ideas/I002/", link).querySelector(".status").textContent)).toEqual([
    "failed",
    "passed",
  ]);
  const missed = site.page("ideas/I003/").querySelector('#F002 a[href*="#test-"]');
  expect(target("ideas/I003/", missed).dataset.test).toBe("trend");
  expect(site.page("ideas/I003/").querySelectorAll("#F003 .test-picture")).toHaveLength(2);
  expect(text("ideas/I002/", ".paper")).toMatch(/The slope is 2.0\d+, and the mean 37 \(computed, not tested\)/);
  expect(target("ideas/I002/", page.querySelector(".paper a")).closest(".test").dataset.test).toBe("trend");
});

test("doubts, the score, the owner's ways on and the rows show", () => {
  expect(text("ideas/I002/", ".verdict")).toMatch(/awaits its owner.*doubt F001.*scored it 4/);
  expect(text("ideas/I002/", ".text")).toMatch(
    /^ ?Needs an owner.*act request I002.*Tests at a glance.*act dismiss F001.*Draft.*Gate history/,
  );
  expect(text("ideas/I002/", "#doubts ~ #F001")).toContain("No such source is known");
  expect(text("ideas/I002/", ".summary")).toContain("4 of 10, needs 5");
  expect(text("ideas/I002/", ".rows")).toMatch(/Exposure \(required\).*Peak.*one family/);
  expect(text("ideas/I004/", ".rows")).toMatch(/waits for the test "trend".*Exposure \(required\)\s*missing/);
  for (const address of ["", "matrix/"]) expect(text(address, "main")).toContain("awaits its owner");
  expect(site.page("matrix/").querySelectorAll("th.role")).toHaveLength(13);
  expect(before["matrix/"]).not.toContain("R4-lite");
});

test("what was decided on less says so beside its status", () => {
  for (const address of ["", "matrix/", "graveyard/", "ideas/I002/"])
    expect(text(address, "main")).toContain("feasibility was not required to be recomputed");
  for (const address of ["matrix/", "graveyard/", "ideas/I001/"])
    expect(text(address, "main")).toContain("rules 1: replayed, not tested");
  expect(before["ideas/I001/"]).toContain("replayed, not tested");
  expect(before["how/"]).toContain("Only an anchor moves a gate");
  expect(before["how/"]).not.toMatch(/R4-lite|doubt/);
  expect(text("how/", "main")).toMatch(/could have failed.*The tests of feasibility need not be recomputed.*R4-lite/);
});

test("Re-run runs each kind of control, with the logged seed and the code's modules", {
  timeout: 300_000,
}, async () => {
  const { page, faults } = await reader(browser, root);
  await page.goto("./ideas/I002/");
  const said = [];
  for (const result of await page.locator("section > .test > .anchor:nth-of-type(1)").all()) {
    said.push(await press(result, "Re-run"));
    expect(await result.locator("td.yours").allInnerTexts()).toEqual(
      await result.locator("td:nth-child(3)").allInnerTexts(),
    );
  }
  expect(said).toEqual(
    [
      /mean is 37, which meets.* it is 0.000037/,
      /shuffled, it is (\S+, ){4}\S+\n/,
      /least is -4.*flat.csv .* it is 3/,
      /most is 77.* it is 177/,
    ].map((pattern) => expect.stringMatching(new RegExp(`^Matches the recorded replay.*${pattern.source}`))),
  );
  await page.goto("./ideas/I004/");
  const note = page.locator('[data-test="trend"] > .anchor').first();
  expect(await press(note, "Re-run")).toMatch(/^Matches.*it is a note: .*says the same/);
  expect(faults).toEqual([]);
});

test("Re-run says so when only the controls come out otherwise than they were recorded", async () => {
  const { page } = await reader(browser, root);
  await page.goto("./ideas/I002/");
  // A faulty browser, which gives every run the data of the first.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    let first = null;
    Worker.prototype.postMessage = function (program) {
      first ??= program;
      postMessage.call(this, first);
    };
  });
  expect(await press(page.locator('section > [data-test="trend"] > .anchor').first(), "Re-run")).toMatch(/^Differs/);
});

test("after an upgrade, a new source and an acceptance, a rebuild gives the files of a cold build", {
  timeout: 300_000,
}, () => {
  lab.ok("add", "evidence/flat.csv", "--from", "A blank field");
  lab.land({ "inbox/a.md": record({ kind: "act", agent: "ada", act: "accept", idea: "I002", reason: "It will do" }) });
  const digests = (each) =>
    each.files().flatMap((file) => (file === ".gatebook-cache" ? [] : `${file} ${sha256Hex(each.read(file))}`));
  const warm = new Site(lab, "/lab/", site.out);
  expect(digests(warm)).toEqual(digests(new Site(lab)));
  expect(text("ideas/I003/", "main")).not.toContain("assumption");
  expect(text("", ".ready")).toMatch(/I002.*accepted by an owner/);
});

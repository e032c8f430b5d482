// A small, seeded version of bench/simulate.js. Its clock is virtual, so nothing here is timed.
import { beforeAll, describe, expect, test } from "vitest";
import { CURRENT } from "../../tools/core/state.ts";
import { operationsOf } from "../../tools/report/operations.ts";
import { diceFor, minutesOf, USUAL_ODDS } from "../../tools/simulator/assumptions.ts";
import { compare, labFor, median, runsOf } from "../../tools/simulator/compare.ts";
import { SCHEDULERS } from "../../tools/simulator/schedulers.ts";
import { simulate } from "../../tools/simulator/simulate.ts";
import { freezeDesigns } from "../../tools/simulator/worker.ts";
import { Lab } from "../support/lab.ts";

const SMALL = {
  entries: [],
  seeds: 12,
  now: "2026-07-06T09:00:00Z",
  runs: 3,
  seed: 1,
  odds: USUAL_ODDS,
  days: 60,
  k: 3,
};

test("shifts take a median of 12 minutes, with a tail to 65", () => {
  const minutes = Array.from({ length: 2000 }, (_, n) => minutesOf(diceFor(String(n))));
  expect(Math.round(median(minutes))).toBe(12);
  expect(Math.max(...minutes)).toBe(65);
});

test("the planner is ready before both baselines, keeps its slots full, and repeats exactly", () => {
  const experiment = { ...SMALL, enough: ({ firstReadyHours }) => firstReadyHours !== null };
  const [planner, baseline, instant] = compare(experiment);
  expect(planner.firstReadyHours).toBeLessThan(instant.firstReadyHours);
  expect(instant.firstReadyHours).toBeLessThan(baseline.firstReadyHours);
  expect(planner.slotUse).toBeGreaterThan(0.95);
  expect(instant.slotUse).toBeLessThan(0.8);
  expect(runsOf("planner", experiment)).toEqual(planner.runs);
});

test("where no gate can be passed, spending stops by itself", () => {
  const lab = labFor({ ...SMALL, seeds: 5 });
  const policy = lab.state.policy.get(CURRENT);
  const capped = lab.file("ledger.yaml", { ...policy, conveyor: { ...policy.conveyor, seedCap: 5 } });
  lab.submit([capped], { via: "working-tree" }, SMALL.now);
  const outcome = simulate(lab, SCHEDULERS.planner(), { ...SMALL, odds: { ...USUAL_ODDS, pass: 0 } });
  expect(outcome).toMatchObject({ proposalReady: 0, refused: 0, stranded: 0, stoppedHours: expect.any(Number) });
});

test("a deep queue gets all three kinds of portfolio work, and the north star's series ends at its count", () => {
  const lab = labFor({ ...SMALL, seeds: 14 });
  const policy = lab.state.policy.get(CURRENT);
  const planning = { ...policy.planning, portfolioPerDay: 200 };
  lab.submit([lab.file("ledger.yaml", { ...policy, planning })], { via: "working-tree" }, SMALL.now);
  const { refused, proposalReady } = simulate(lab, SCHEDULERS.planner(), { ...SMALL, days: 1 });
  expect(refused).toBe(0);
  const kinds = lab.state.records.values().map(({ kind }) => kind);
  expect(kinds).toEqual(expect.arrayContaining(["comparison", "rescore", "cull"]));
  expect(proposalReady).toBeGreaterThan(0);
  expect(operationsOf(lab.state, lab.state.at).readyOverTime.at(-1).proposalReady).toBe(proposalReady);
});

test.each([1, 6])("where every department has work, shares follow policy at K = %i", (k) => {
  const lab = labFor({ ...SMALL, seeds: 90, shares: { evidence: 60, production: 10, adversarial: 30 } });
  freezeDesigns(lab, 30);
  const run = simulate(lab, SCHEDULERS.planner(), { ...SMALL, k, enough: ({ shifts }) => shifts >= 200 });
  expect(run.everyDepartmentHadWork).toBe(true);
  expect(run.shares).toEqual({
    evidence: expect.closeTo(0.6, 1),
    production: expect.closeTo(0.1, 1),
    adversarial: expect.closeTo(0.3, 1),
  });
});

describe("on rules 2", () => {
  let ledger: Lab;
  beforeAll(() => {
    ledger = new Lab();
    ledger.ok("init", "--rules", "2", "--owner", "ada", "--email", "ada@example.org", "--no-workflows");
    ledger.land({ "ledger.yaml": `${ledger.read("ledger.yaml")}conveyor: { seedCap: 8 }\nrows: [Exposure, Budget]\n` });
  });

  function run(odds = {}, days = 3) {
    const entries = ledger.entries();
    const lab = labFor({ entries, seeds: 8, now: entries.at(-1).at });
    const outcome = simulate(lab, SCHEDULERS.planner(), { ...SMALL, days, odds: { ...USUAL_ODDS, ...odds } });
    const ideas = lab.state.ideas.values();
    const tests = ideas.flatMap((idea) => [...idea.earlierTests.flat(), ...(idea.tests ?? [])]);
    return { outcome, ideas, tests, findings: lab.state.findings.values() };
  }

  test("ideas become ready on passed tests, and no submission is refused", () => {
    const { outcome, ideas, tests, findings } = run({ attack: 0.5 });
    expect(outcome).toMatchObject({ refused: 0, stranded: 0 });
    const ready = ideas.filter(({ lifecycle }) => lifecycle === "proposal-ready");
    expect(ready.length).toBeGreaterThan(1);
    for (const idea of ready) expect(idea.tests.map(({ status }) => status)).toEqual(Array(4).fill("passed"));
    expect(tests.some(({ status }) => status === "failed")).toBe(true);
    expect(tests.some(({ results }) => results.some(({ isRecomputation }) => isRecomputation))).toBe(true);
    expect(findings.map(({ status }) => status)).toEqual(expect.arrayContaining(["upheld", "dismissed", "resolved"]));
  });

  test.each([{ miss: 1, disagree: 0 }, { lowScore: 1 }])("with %o nothing becomes ready", (odds) => {
    expect(run(odds, 1).outcome).toMatchObject({ proposalReady: 0, refused: 0, stranded: 0 });
  });

  test("the command takes the odds of tests in place of `pass`", () => {
    const { odds, results } = ledger.json("simulate", "--runs", "1", "--odds", "miss=0");
    expect(odds.miss).toBe(0);
    expect(results.map(({ runs: [{ refused, proposalReady }] }) => [refused, proposalReady])).toEqual(
      Array(3).fill([0, 1]),
    );
    expect(ledger.run("simulate", "--odds", "pass=0.3").output).toContain("such as miss=0.4");
  });
});

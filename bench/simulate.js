// The figures of docs/simulation.md. Everything here is simulated. Exits with 1 if a target is missed.
import { DEFAULT_POLICY } from "../dist/core/generated/default-policy.js";
import { NEWEST_RULES } from "../dist/core/rule-sets.js";
import { genesisEntry } from "../dist/ledger/genesis.js";
import { budgetOf, DEPARTMENTS } from "../dist/planner/shares.js";
import { USUAL_ODDS } from "../dist/simulator/assumptions.js";
import { compare, labFor, median, runsOf } from "../dist/simulator/compare.js";
import { SCHEDULERS } from "../dist/simulator/schedulers.js";
import { simulate } from "../dist/simulator/simulate.js";
import { freezeDesigns } from "../dist/simulator/worker.js";

const RUNS = Number(process.argv[2] ?? 20);
const NOW = "2026-07-06T09:00:00Z";
const GENESIS = genesisEntry({ origin: "simulated", key: "", ballotKey: "" }, NOW, NEWEST_RULES);
const USUAL = { entries: [GENESIS], seeds: 47, now: NOW, runs: RUNS, seed: 1, odds: USUAL_ODDS, days: 90 };

function against(met, figure) {
  if (!met) process.exitCode = 1;
  return met ? figure : `${figure} (MISSED)`;
}

function firstReady(k) {
  const [planner, baseline, instant] = compare({ ...USUAL, k, enough: (run) => run.firstReadyHours !== null });
  const hours = ({ firstReadyHours }) => `${firstReadyHours.toFixed(1)} h`;
  const use = ({ runs }) => Math.min(...runs.map((run) => run.slotUse)) * 100;
  const stranded = Math.max(...planner.runs.map((run) => run.stranded));
  return {
    "First ready: planner": hours(planner),
    "First ready: baseline": hours(baseline),
    "First ready: instant baseline": hours(instant),
    "Sooner than the baseline": against(baseline.plannerSooner >= 10, `${baseline.plannerSooner.toFixed(1)}×`),
    "Sooner than the instant baseline": `${instant.plannerSooner.toFixed(1)}×`,
    "Least slot use: planner": against(use(planner) >= 95, `${use(planner).toFixed(1)}%`),
    "Least slot use: baseline, instant": `${use(baseline).toFixed(0)}%, ${use(instant).toFixed(0)}%`,
    "Live ideas ever without a cell": against(stranded === 0, stranded),
  };
}

/** These runs are long, so there are a tenth as many. */
function noGatePasses(k) {
  const runs = runsOf("planner", { ...USUAL, k, runs: Math.ceil(RUNS / 10), odds: { ...USUAL_ODDS, miss: 1 } });
  const stopped = runs.filter((run) => run.stoppedHours !== null).length;
  const stranded = Math.max(...runs.map((run) => run.stranded));
  return {
    "No gate can pass: runs that stop": against(stopped === runs.length, `${stopped} of ${runs.length}`),
    "No gate can pass: shifts until then": median(runs.map((run) => run.shifts)),
    "No gate can pass: live ideas ever without a cell": against(stranded === 0, stranded),
  };
}

/** 150 ideas, of which 70 are frozen, keep every department in work for 200 shifts. */
function shares(k) {
  const errors = Array.from({ length: RUNS }, (_, seed) => {
    const lab = labFor({ ...USUAL, seeds: 150 });
    freezeDesigns(lab, 70);
    const run = simulate(lab, SCHEDULERS.planner(), { ...USUAL, k, seed, enough: ({ shifts }) => shifts >= 200 });
    if (!run.everyDepartmentHadWork) throw new Error("a department ran out of work, so this run measures nothing");
    return DEPARTMENTS.map((name) => Math.abs(run.shares[name] - budgetOf(DEFAULT_POLICY.planning.shares, name)));
  });
  const points = Math.max(...errors.flat()) * 100;
  return { "Shares: furthest from policy": against(points <= 5, `${points.toFixed(1)} points`) };
}

console.log(`Simulated on rules ${NEWEST_RULES.number}: 47 seeds, ${RUNS} random seeds.`);
for (const k of [3, 6, 12]) console.log(`K = ${k}`, firstReady(k));
for (const k of [1, 3, 6, 12]) console.log(`K = ${k}`, shares(k));
for (const k of [3, 6, 12]) console.log(`K = ${k}`, noGatePasses(k));

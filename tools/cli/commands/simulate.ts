import { wrongCall } from "../../core/diagnostic.ts";
import type { Shares } from "../../core/generated/types.ts";
import { rulesOf } from "../../core/state.ts";
import { counted, listed } from "../../core/wording.ts";
import { evidenceHasMajority } from "../../ledger/planning-policy.ts";
import { DEPARTMENTS } from "../../planner/shares.ts";
import { announce } from "../../progress/steps.ts";
import { percent } from "../../report/metrics-text.ts";
import { DURATION, type Odds, TEST_ODDS, USUAL_ODDS } from "../../simulator/assumptions.ts";
import { compare, type Experiment, type Summary } from "../../simulator/compare.ts";
import type { SimulationResult } from "../../simulator/tally.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import { aligned } from "../aligned.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";

type Flags = Partial<Record<"seeds" | "k" | "runs" | "seed" | "days" | "shares", string>> & { odds?: string[] };

export function run({ dir, options }: Call<Flags>): Reply {
  const seeds = countOf("--seeds", options.seeds, 1000);
  const days = countOf("--days", options.days, 365);
  const ledger = seeds ? undefined : openLedger(dir);
  const settings = {
    seeds: seeds ?? 0,
    k: countOf("--k", options.k, 256),
    runs: countOf("--runs", options.runs, 1000) ?? 5,
    seed: countOf("--seed", options.seed, 2 ** 32, 0) ?? 1,
    days: days ?? 30,
    shares: options.shares === undefined ? undefined : sharesIn(options.shares),
    odds: oddsIn(
      options.odds ?? [],
      ledger && rulesOf(ledger.state).tests ? { ...USUAL_ODDS, ...TEST_ODDS } : USUAL_ODDS,
    ),
  };
  const enough = days ? undefined : ({ firstReadyHours }: SimulationResult): boolean => firstReadyHours !== null;
  const experiment = { ...settings, enough, now: now(), entries: ledger?.entries ?? [] };
  const results = compare({
    ...experiment,
    onRun: (scheduler, done) => announce(`Simulating the ${scheduler}, run ${done + 1} of ${settings.runs}`),
  });
  return {
    json: { simulated: true, ...settings, untilFirstReady: !days, duration: DURATION, results },
    text: [heading(experiment), aligned(tableOf(results)), assumptions(settings.odds)].join("\n\n"),
  };
}

function heading({ seeds, k, runs, days, enough }: Experiment): string {
  const start = seeds ? counted(seeds, "fresh seed") : "this ledger";
  const end = enough ? `until an idea is ready, for at most ${days} days` : `for ${counted(days, "day")}`;
  return `SIMULATED: no model worked and no anchor ran.\nMedians of ${counted(runs, "run")} on ${start}, with ${k ? `K = ${k}` : "adaptive K"}, ${end}.`;
}

function tableOf(results: Summary[]): string[][] {
  const hours = (value: number | null): string => (value === null ? "not reached" : `${value.toFixed(1)} h`);
  const rows: [string, (summary: Summary) => string][] = [
    ["", ({ scheduler }) => scheduler],
    ["First ready idea", ({ firstReadyHours }) => hours(firstReadyHours)],
    [
      "The planner is sooner by",
      ({ scheduler, plannerSooner: by }) => (by && scheduler !== "planner" ? `${by.toFixed(1)}×` : "–"),
    ],
    ["Ready at the end", ({ proposalReady }) => String(proposalReady)],
    ["Shifts", ({ shifts }) => String(shifts)],
    ["Slot use", ({ slotUse }) => percent(slotUse)],
    ["Evidence, production, adversarial", ({ shares }) => DEPARTMENTS.map((name) => percent(shares[name])).join(" ")],
    ["No work left", ({ stoppedHours }) => hours(stoppedHours)],
  ];
  return rows.map(([name, cell]) => [name, ...results.map(cell)]);
}

function assumptions(odds: Odds): string {
  return [
    "Both baselines take cells as they come and wait for a whole batch. The first plans for 20 minutes a batch.",
    `Shifts take a median of ${DURATION.medianMinutes} minutes and at most ${DURATION.longestMinutes}.`,
    `Odds: ${namesOf(odds)
      .map((name) => `${name}=${odds[name as keyof Odds]}`)
      .join(" ")}`,
  ].join("\n");
}

/** Where tests decide the gates, `pass` plays no part. */
function namesOf(odds: Odds): string[] {
  return Object.keys(odds).filter((name) => name !== "pass" || odds.miss === undefined);
}

function sharesIn(text: string): Shares {
  const numbers = text
    .split(/[\s,/:%]+/)
    .filter(Boolean)
    .map(Number);
  const [evidence = 0, production = 0, adversarial = 0] = numbers;
  const shares = { evidence, production, adversarial };
  if (numbers.length === 3 && numbers.every((each) => each >= 0 && each < 1e9) && evidenceHasMajority(shares))
    return shares;
  const mend = "Give those of evidence, production and adversarial, such as 55,25,20. Evidence keeps a majority.";
  throw wrongCall(`--shares cannot be "${text}".`, mend);
}

function oddsIn(given: string[], usual: Odds): Odds {
  const names = namesOf(usual);
  const pairs = given.map((text) => {
    const [, name = "", chance] = /^(\w+)=(\d*\.?\d+)$/.exec(text) ?? [];
    if (names.includes(name) && Number(chance) <= 1) return [name, Number(chance)];
    const mend = `Give a chance from 0 to 1, such as ${names.includes("pass") ? "pass" : "miss"}=0.4, for ${listed(names, "or")}.`;
    throw wrongCall(`--odds cannot be "${text}".`, mend);
  });
  return { ...usual, ...Object.fromEntries(pairs) };
}

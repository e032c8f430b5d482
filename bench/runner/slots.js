// Slot use and planning's share of the time, with real processes: K = 8, 100 shifts, 47 seeds.
// The engines are scripts. Their times are log-normal, with a median of 12 s and cut at 65 s: a minute of an agent's
// is a second here, so the runner's own costs weigh sixty times what they would. An argument sets another median.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../../dist/index.js";
import { doseTests, resultsBy } from "../speed/doses.js";
import { AGENTS, land, MACHINE, newLab, seeds } from "./lab.js";

const [K, SHIFTS, SEEDS] = [8, 100, 47];
const MEDIAN = Number(process.argv[2] ?? 12);

let seed = 1;
function uniform() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
const times = Array.from({ length: 1000 }, () => MEDIAN * Math.min(65 / 12, Math.exp(0.7 * normal())));

const { home, root } = await newLab();
writeFileSync(join(home, "times"), times.map((seconds) => seconds.toFixed(2)).join("\n"));
const field = (name, value) => `${name}: ${JSON.stringify(value)}\n`;
writeFileSync(join(home, "design"), field("tests", doseTests()) + field("results", resultsBy("first")));
writeFileSync(join(home, "attack"), field("results", resultsBy("second")));
const command = ["sh", fileURLToPath(new URL("engine.sh", import.meta.url)), home];
const engines = AGENTS.map((name) => ({ agent: `bench/${name}`, command }));
const policy = {
  name: "Bench",
  owners: ["bench"],
  conveyor: { seedCap: SEEDS },
  planning: { portfolioPerDay: 0 },
  engines,
};
await land(root, [["ledger.yaml", JSON.stringify(policy)], ...seeds(SEEDS)]);

let planning = 0;
const began = Date.now();
const { cells } = await run(root, {
  k: K,
  shifts: SHIFTS,
  onEvent(event) {
    if (event.type === "planned") planning += event.milliseconds;
  },
});
const ended = Date.now();

const spans = cells.flatMap(({ attempts }) => attempts.map(({ start, end }) => [Date.parse(start), Date.parse(end)]));
const lengths = spans.map(([start, end]) => (end - start) / 1000).sort((a, b) => a - b);
const useUntil = (time) =>
  spans.reduce((sum, [start, end]) => sum + Math.min(end, time) - start, 0) / (K * (time - began));
// After the last shift has started there is nothing to fill a slot with.
const lastStart = Math.max(...spans.map(([start]) => start));
const landed = cells.filter(({ outcome }) => outcome === "landed").length;
const [use, share] = [useUntil(lastStart), planning / (lastStart - began)];
const percent = (part) => `${(100 * part).toFixed(2)}%`;

console.log(`${MACHINE}; scripted engines; K = ${K}
shifts landed                      ${landed} of ${SHIFTS}, in ${((ended - began) / 1000).toFixed(0)} s
shortest, median, longest          ${[0, lengths.length >> 1, -1].map((at) => lengths.at(at).toFixed(1)).join(", ")} s
slots used, until the last start   ${percent(use)} (target: at least 90%)
slots used, until the last end     ${percent(useUntil(ended))}
planning, until the last start     ${percent(share)} (target: under 1%)`);
process.exitCode = landed === SHIFTS && use >= 0.9 && share < 0.01 ? 0 : 1;

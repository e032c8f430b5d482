// Times whole commands beside their peers, in one run. docs/speed.md has the flags and the method.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { median } from "../../dist/simulator/compare.js";
import { BRANCHES, commandsOn } from "./commands.js";
import { installPeers } from "./peers.js";

const RECORDS = 10_000;
const { values: flags } = parseArgs({
  options: {
    large: { type: "boolean" },
    rounds: { type: "string", default: "3" },
    rows: { type: "string" },
    keep: { type: "string" },
  },
});
const folder = flags.keep ? resolve(flags.keep) : mkdtempSync(join(tmpdir(), "gatebook-bench-"));
mkdirSync(folder, { recursive: true });
process.env.XDG_CONFIG_HOME = join(folder, "config");
delete process.env.NODE_EXTRA_CA_CERTS;

const small = await commandsOn(join(folder, "small"), RECORDS);
const large = flags.large ? await commandsOn(join(folder, "large"), 10 * RECORDS) : undefined;
const peers = installPeers(join(folder, "peers"), RECORDS, join(folder, "small"));

/** What each row is timed beside. */
const ROWS = {
  ...Object.fromEntries(["status", "plan", "show", "turn"].map((name) => [name, { "task list": peers.list }])),
  ...Object.fromEntries(["check", "reduce", "copy"].map((name) => [name, { "task create": peers.create }])),
  cold: {},
  anchors: {},
  verify: { "the floor": small.floor },
  site: { Eleventy: peers.eleventy, ...(peers.hugo && { Hugo: peers.hugo }) },
  rebuild: { Eleventy: peers.eleventy },
  branches: {},
};
const chosen = flags.rows?.split(",") ?? Object.keys(ROWS);
const unknown = chosen.find((name) => !Object.hasOwn(ROWS, name));
if (unknown) throw new Error(`There is no row ${unknown}. Choose from ${Object.keys(ROWS).join(", ")}.`);

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}; ${peers.versions}; ${BRANCHES} branches\n`,
);
for (const name of chosen) {
  // A shared machine's speed drifts from minute to minute, so what is compared is timed back to back.
  const rounds = Array.from({ length: Number(flags.rounds) }, () => ({
    ...Object.fromEntries(Object.entries(ROWS[name]).map(([peer, time]) => [peer, time()])),
    ours: small[name](),
    tenfold: large?.[name](),
    load: loadavg()[0],
  }));
  const typical = (figure, digits) => median(rounds.map(figure)).toFixed(digits);
  const figures = (of) =>
    `${typical((round) => round[of].seconds, 2)} s, CPU ${typical((round) => round[of].cpu, 2)} s, ${typical((round) => round[of].mb, 0)} MB`;
  const ratio = (above, below) =>
    `${typical((round) => round[above].seconds / round[below].seconds, 2)} (CPU ${typical((round) => round[above].cpu / round[below].cpu, 2)})`;
  const cells = [
    name,
    figures("ours"),
    ...Object.keys(ROWS[name]).map((peer) => `${peer}: ${figures(peer)}; theirs ÷ ours ${ratio(peer, "ours")}`),
    ...(large ? [`at 100,000: ${figures("tenfold")}; ÷ 10,000 ${ratio("tenfold", "ours")}`] : []),
    ...(name === "check" || name === "reduce" ? [`${small.gitProcesses(name)} git processes`] : []),
    `load ${typical(({ load }) => load, 1)}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
if (!flags.keep) rmSync(folder, { recursive: true, force: true });

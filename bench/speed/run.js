// Times whole commands beside their peers, in one run: `npm run bench`, or with `-- --large` on ten times the ledger too.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "../../dist/simulator/compare.js";
import { BRANCHES, commandsOn } from "./commands.js";
import { installPeers } from "./peers.js";

const RECORDS = 10_000;
const ROUNDS = 3;
const folder = mkdtempSync(join(tmpdir(), "gatebook-bench-"));
process.env.XDG_CONFIG_HOME = join(folder, "config");
delete process.env.NODE_EXTRA_CA_CERTS;

const small = await commandsOn(join(folder, "small"), RECORDS);
const large = process.argv.includes("--large") ? await commandsOn(join(folder, "large"), 10 * RECORDS) : undefined;
const peers = installPeers(join(folder, "peers"), RECORDS, join(folder, "small"));

const TARGETS = [
  ...["status", "plan", "show", "turn"].map((name) => [name, "a twentieth of `task list`", 1 / 20, peers.list]),
  ...["check", "reduce"].map((name) => [name, "a tenth of `task create`", 1 / 10, peers.create]),
  ["verify", "3 × the floor", 3, small.floor],
  ["site", "3 × Eleventy", 3, peers.eleventy],
  ["site again", "Eleventy", 1, peers.eleventy],
  ["branches", "25 a second", 1, () => ({ seconds: BRANCHES / 25 })],
];

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}; ${peers.versions}\n`);
for (const [name, target, factor, yardstick] of TARGETS) {
  // A shared machine's speed drifts from minute to minute, so what is compared is timed back to back.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    peer: yardstick(),
    ours: small[name](),
    tenfold: large?.[name](),
  }));
  const typical = (figure) => median(rounds.map(figure));
  const share = typical(({ ours, peer }) => ours.seconds / (factor * peer.seconds));
  const cells = [
    name,
    `${typical(({ ours }) => ours.seconds).toFixed(2)} s, ${typical(({ ours }) => ours.mb).toFixed(0)} MB`,
    `${target} (${typical(({ peer }) => peer.seconds).toFixed(2)} s)`,
    `${share <= 1 ? "met" : "missed"}: ${share.toFixed(2)} of the time allowed`,
  ];
  if (large) {
    const growth = typical(({ ours, tenfold }) => tenfold.seconds / ours.seconds);
    cells.push(`${growth.toFixed(1)} ×, ${typical(({ tenfold }) => tenfold.mb).toFixed(0)} MB`);
  }
  console.log(`| ${cells.join(" | ")} |`);
}
rmSync(folder, { recursive: true, force: true });

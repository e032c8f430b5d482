// The example's signals. Three scripts read the same simulated evidence, each in its own way, and no result is written here.
import type { EvidencePointer } from "../core/generated/types.ts";
import type { JsonObject } from "../core/json.ts";
import { bot, type Filing, type Lab, OWNER } from "./lab.ts";
import { ARCHIVE_PATH, archiveText, TARGETS } from "./targets.ts";

const SCHEMAS = {
  "facts/distance@1.yaml": `title: A galaxy's distance
x-domain: astronomy
type: object
required: [distance]
properties:
  distance: { x-fact: { type: quantity, unit: Mpc, tolerance: 0.05 } }
`,
  "facts/archive@1.yaml": `title: All the exposure that the archive holds on a target
x-domain: astronomy
type: object
required: [exposure]
properties:
  exposure: { x-fact: { type: quantity, unit: ks, tolerance: 0.01 } }
`,
  "facts/pulse@1.yaml": `title: The pulsed fraction of a folded light curve
x-domain: astronomy
type: object
required: [fraction]
properties:
  fraction: { x-fact: { type: number, tolerance: 0.05 } }
x-baseline: { fraction: 0.1 }
`,
};

const DISTANCES = "evidence/readings/simulated-distances.csv";
const PROFILE = "evidence/readings/simulated-profile.csv";
const TOTAL = "evidence/readings/total.js";
const LIGHT_YEARS_PER_PARSEC = 3.26156;
const BINS = 16;
const NOTICE = "# Simulated: no telescope measured these.\n";

const distanceRows = TARGETS.map(({ target, distanceMpc }) =>
  [target, Math.round(distanceMpc * 1000), (5 * Math.log10(distanceMpc * 1e5)).toFixed(1)].join(),
);
/** One narrow peak, on which the usual definitions of a pulsed fraction part ways. */
const profileRows = Array.from({ length: BINS }, (_, bin) =>
  [bin, Math.round(1000 + 400 * Math.exp(3 * (Math.cos((2 * Math.PI * bin) / BINS) - 1)))].join(),
);

const EVIDENCE: Record<string, string> = {
  [DISTANCES]: `${NOTICE}target,kpc,modulus\n${distanceRows.join("\n")}\n`,
  [PROFILE]: `${NOTICE}bin,counts\n${profileRows.join("\n")}\n`,
};

/** Its own source text is what the outcome's anchor replays. */
function total(archive: string, target: string): { ks: number } {
  const rows = archive.split("\n").map((line) => line.split(","));
  return { ks: rows.reduce((sum, [name, ks]) => sum + (name === target ? Number(ks) : 0), 0) };
}

export async function readEvidence(lab: Lab): Promise<void> {
  const [far, archived] = [rowsOf(DISTANCES, "IC 342"), rowsOf(ARCHIVE_PATH, "NGC 1313")];
  const [kpc = 0, modulus = 0] = far.rows[0] ?? [];
  const millionLightYears = 10 ** (modulus / 5 - 5) * LIGHT_YEARS_PER_PARSEC;
  const exposures = archived.rows.flat();
  const fraction = pulsedFractions(rowsOf(PROFILE).rows.flat());
  const distance = signalsOn("IC 342", "distance@1", far.pointer, "I007");
  const archive = signalsOn("NGC 1313", "archive@1", archived.pointer, "I002");
  const pulse = signalsOn("M101 X-1", "pulse@1", rowsOf(PROFILE).pointer, "I005");

  await lab.land(
    [
      distance(1, "table-reader/1", { distance: `${kpc} kpc` }, 0.95),
      distance(2, "modulus-reader/1", { distance: `${millionLightYears.toPrecision(3)} Mly` }, 0.85),
      archive(1, "row-adder/1", { exposure: `${sum(exposures)} ks` }, 0.9),
      // This script's fault is to stop at the first row that matches.
      archive(2, "first-match/1", { exposure: `${(exposures[0] ?? 0) * 1000} s` }, 0.9),
      pulse(1, "peak-to-trough/1", { fraction: fraction.peakToTrough }, 0.8),
      pulse(2, "first-harmonic/1", { fraction: fraction.harmonic }, 0.8),
    ],
    { ...SCHEMAS, ...EVIDENCE },
  );
  lab.clock.skip(1);
  await lab.land([
    archive(3, "hour-counter/1", { exposure: `${(sum(exposures) / 3.6).toFixed(1)} h` }, 0.8),
    pulse(3, "root-mean-square/1", { fraction: fraction.rms }, 0.8),
  ]);
  lab.clock.skip(6);
  await buildOn(lab);
}

/** One merge is checked against a calculation, and the other is a first estimate for an idea. */
async function buildOn(lab: Lab): Promise<void> {
  const { decisions, standing } = await lab.state();
  const [archive, distance] = decisions.pick(standing.pick(["NGC 1313", "IC 342"]));
  if (!archive || !distance) throw new Error("the example's signals led to no decision");
  const measured = total(archiveText(), "NGC 1313");
  const error = Math.abs(Number(archive.facts.exposure) / measured.ks - 1);
  const outcome: Filing = {
    kind: "outcome",
    agent: OWNER,
    decision: archive.id,
    success: error < 0.01,
    metrics: { error: Number(error.toPrecision(2)) },
    anchor: { kind: "recompute", code: TOTAL, inputs: [ARCHIVE_PATH], expect: measured },
  };
  const estimate: Filing = {
    kind: "shift",
    agent: bot(3),
    idea: "I007",
    role: "R6-lite",
    handoff: { done: "Looked up the distance", found: `${distance.facts.distance} Mpc`, next: "Estimate the exposure" },
    feasibility: [{ item: "Distance", anchor: { kind: "decision", decision: distance.id, expect: distance.facts } }],
    body: "A script did this shift, and no model.\n",
  };
  const call = `console.log(JSON.stringify(total(readInput("${ARCHIVE_PATH}"), "NGC 1313")));\n`;
  await lab.land([outcome, estimate], { [TOTAL]: `${total}\n\n${call}` });
}

function signalsOn(subject: string, schema: string, pointer: EvidencePointer, correlation: string) {
  return (party: number, source: string, facts: JsonObject, confidence: number): Filing => ({
    kind: "signal",
    agent: bot(party),
    source,
    schema,
    subject,
    correlation,
    facts,
    evidence: [pointer],
    confidence,
    body: "A script read this from simulated evidence, and no model.\n",
  });
}

/** The numbers in a table's rows, or in those of one target, and where they are. */
function rowsOf(id: string, target?: string): { rows: number[][]; pointer: EvidencePointer } {
  const lines = (EVIDENCE[id] ?? archiveText()).trimEnd().split("\n");
  const found = lines
    .map((line, index) => ({ row: index + 1, cells: line.split(",") }))
    .filter(({ row, cells }) => (target ? cells[0] === target : row > 2));
  return {
    rows: found.map(({ cells }) => cells.slice(1).map(Number)),
    pointer: { kind: "row", id, locator: { from: found[0]?.row, to: found.at(-1)?.row } },
  };
}

function pulsedFractions(counts: number[]): Record<"peakToTrough" | "harmonic" | "rms", number> {
  const [high, low, mean] = [Math.max(...counts), Math.min(...counts), sum(counts) / counts.length];
  const along = (wave: (angle: number) => number): number =>
    sum(counts.map((count, bin) => count * wave((2 * Math.PI * bin) / counts.length)));
  const rounded = (value: number): number => Number(value.toPrecision(3));
  return {
    peakToTrough: rounded((high - low) / (high + low)),
    harmonic: rounded((2 * Math.hypot(along(Math.cos), along(Math.sin))) / sum(counts)),
    rms: rounded(Math.sqrt(sum(counts.map((count) => (count - mean) ** 2)) / counts.length) / mean),
  };
}

function sum(values: number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

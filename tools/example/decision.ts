// The example's decision. Three scripts add up one month's rain, each in its own way, and no result is written here.
import { dataSet } from "./ideas.ts";
import { bot, type Filing, type Lab } from "./lab.ts";

const SCHEMA = `title: All the rain that fell in a month
x-domain: weather
type: object
required: [rain]
properties:
  rain: { x-fact: { type: quantity, unit: mm, tolerance: 0.01 } }
`;

const MM_PER_INCH = 25.4;
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

export async function decideRainfall(lab: Lab): Promise<void> {
  const days = String(dataSet("weather.csv"))
    .split("\n")
    .flatMap((line, index) =>
      line.startsWith("Seattle,2012-01-") ? { row: index + 1, mm: Number(line.split(",")[2]) } : [],
    );
  const rain = days.map(({ mm }) => mm);
  const signal = (party: number, source: string, total: string): Filing => ({
    kind: "signal",
    agent: bot(party),
    source,
    schema: "rainfall@1",
    subject: "Seattle, January 2012",
    facts: { rain: total },
    evidence: [{ kind: "row", id: "evidence/I001/weather.csv", locator: { from: days[0]?.row, to: days.at(-1)?.row } }],
    confidence: 0.9,
    body: "A script read this, and no model.\n",
  });
  await lab.land(
    [
      signal(1, "row-adder/1", `${sum(rain).toFixed(1)} mm`),
      // This script's fault is to stop after four weeks.
      signal(2, "week-adder/1", `${sum(rain.slice(0, 28)).toFixed(1)} mm`),
    ],
    { "facts/rainfall@1.yaml": SCHEMA },
  );
  await lab.land([signal(3, "inch-adder/1", `${(sum(rain) / MM_PER_INCH).toFixed(2)} inch`)]);
}

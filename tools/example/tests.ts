// The tests that the example's designs freeze, and the two programs that compute each.
import type { TestField } from "../core/generated/types.ts";
import { type Assumptions, archived, type Design, detection, exposure, rates, sourceIn } from "./model.ts";
import { chanceOfDetection, inAperture, inArchive, shortestExposure } from "./second-model.ts";
import { ARCHIVE_PATH, SOURCES_PATH } from "./targets.ts";

type Calculation = (source: Assumptions, design: Design, archive: string) => Record<string, number>;

/** For each test, the designer's program and the other family's: a calculation, and then the functions that it calls. */
export const PROGRAMS = {
  archive: { first: [archived], second: [inArchive] },
  share: { first: [rates], second: [inAperture] },
  power: { first: [detection, rates], second: [chanceOfDetection, inAperture] },
  exposure: { first: [exposure, detection, rates], second: [shortestExposure, chanceOfDetection, inAperture] },
} satisfies Record<string, Record<"first" | "second", [Calculation, ...Calculation[]]>>;

export type TestName = keyof typeof PROGRAMS;
export type ExampleTest = TestField & Required<Pick<TestField, "how" | "inputs" | "fact">> & { name: TestName };

export function testsOf({ target }: Assumptions, { exposureKs, apertureArcsec }: Design): ExampleTest[] {
  const inputs = [SOURCES_PATH];
  const given = `for ${target}, within ${apertureArcsec} arcseconds, on the design's assumptions`;
  return [
    {
      name: "archive",
      gate: "novelty",
      says: "The archive holds at most half of the exposure that we ask for",
      how: `The sum of ks over the archive's rows for ${target}`,
      inputs: [SOURCES_PATH, ARCHIVE_PATH],
      fact: "archivedKs",
      atMost: exposureKs / 2,
      control: { input: ARCHIVE_PATH, column: "ks", add: 100 },
    },
    {
      name: "share",
      gate: "soundness",
      says: "Four in five counts in the aperture are the target's",
      how: `The target's count rate over that of the target, the background and the neighbour together, ${given}`,
      inputs,
      fact: "share",
      atLeast: 0.8,
      control: { column: "luminosity", times: 0.001 },
    },
    {
      name: "power",
      gate: "testability",
      says: "The search would find the predicted pulsation four times in five",
      how: `The chance that the Rayleigh statistic passes its threshold in ${exposureKs} ks, ${given}`,
      inputs,
      fact: "power",
      atLeast: 0.8,
      control: { column: "pulsed_fraction", times: 0.1 },
    },
    {
      name: "exposure",
      gate: "feasibility",
      says: "The exposure that we ask for is enough for a power of 0.9",
      how: `The shortest exposure, in whole ks up to 65,536, that gives a power of 0.9, ${given}`,
      inputs,
      fact: "neededKs",
      atMost: exposureKs,
      control: { column: "luminosity", times: 0.01 },
    },
  ];
}

/** A program for the sandbox: the functions' own source text, and a call on the test's inputs. */
export function programText(functions: { name: string }[], target: string, design: Design, inputs: unknown[]): string {
  const [table, ...others] = inputs.map((path) => `readInput(${JSON.stringify(path)})`);
  const given = [`sourceIn(${table}, ${JSON.stringify(target)})`, JSON.stringify(design), ...others];
  const call = `console.log(JSON.stringify(${functions[0]?.name}(\n  ${given.join(",\n  ")},\n)));\n`;
  return [...functions, sourceIn, call].join("\n\n");
}

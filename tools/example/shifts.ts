// What a scripted agent does in each role. It computes, and goes by the result: no idea's fate is written here.
import { draftPath, ideaPath } from "../conveyor/state.ts";
import { testsOwed } from "../conveyor/tests/owed.ts";
import type { FigureField, FindingField, ResultField, Role, RowField, ShiftRecord } from "../core/generated/types.ts";
import { detection, powerCurve, rates, STATED_ASSUMPTIONS } from "./model.ts";
import { rule } from "./ruling.ts";
import { read, type ScratchCopy, write } from "./scratch-copy.ts";
import { SOURCES_PATH, sourcesText } from "./targets.ts";
import { programText, type TestName } from "./tests.ts";

export type Delivery = Omit<ShiftRecord, "kind" | "agent" | "role" | "idea">;

const handoff = (done: string, found: string, next: string): Delivery => ({ handoff: { done, found, next } });

/** What R4 says of a test that fails. It raises only the first of these. */
const OBJECTIONS: (FindingField & { test: TestName })[] = [
  { test: "archive", severity: "FATAL", gate: "novelty", summary: "The archive already holds this observation" },
  {
    test: "share",
    severity: "REFRAME",
    gate: "soundness",
    summary: "Most counts in the aperture are not the target's",
  },
  {
    test: "power",
    severity: "REFRAME",
    gate: "testability",
    summary: "The requested exposure cannot detect the pulsation",
  },
];

export const SHIFTS: Partial<Record<Role, (copy: ScratchCopy) => Delivery>> = {
  M0({ idea, target }) {
    write(`evidence/${idea.id}/source.csv`, sourcesText([target]));
    const found = `${target.luminosity} erg/s at ${target.distanceMpc} Mpc`;
    return handoff("Took the source's row from the simulated table", found, "State the hypothesis");
  },

  R2(copy) {
    const percent = Math.round(copy.target.pulsedFraction * 100);
    append(
      copy,
      "Hypothesis",
      `The source pulsates with an amplitude of at least $A = ${percent}\\%$. A search with enough power that finds nothing refutes this.`,
    );
    return handoff(
      "Stated the hypothesis",
      `It predicts an amplitude of ${percent}%`,
      "Choose an exposure and an aperture",
    );
  },

  R3(copy) {
    const { design, tests } = copy;
    const plan = `One pointing of ${design.exposureKs} ks, with counts taken from within ${design.apertureArcsec}″`;
    const assumptions = STATED_ASSUMPTIONS.map((line) => `- ${line}`).join("\n");
    if (copy.idea.repairs) append(copy, "Repair", `${plan}, which leaves the neighbour outside.`);
    else append(copy, "Design", `${plan}. Every number assumes:\n\n${assumptions}`);
    const results = tests.map(({ name }) => copy.result(name, "first"));
    return {
      ...handoff("Froze the design and its tests", plan, "Look for prior work, then attack it"),
      tests,
      results,
    };
  },

  L: (copy) =>
    handoff(
      "Searched the simulated archive",
      `${copy.compute("archive").value} ks on this target`,
      "Attack the design",
    ),

  R4(copy) {
    const results = secondResults(copy, "R4");
    const failed = OBJECTIONS.find(({ test }) => !copy.compute(test).met);
    const { hunch } = copy.target;
    const findings: FindingField[] = [];
    if (failed) {
      const { test, ...finding } = failed;
      findings.push({ ...finding, anchor: { kind: "missed", test } });
    } else if (hunch && !copy.idea.findings.length)
      findings.push({ severity: "FATAL", gate: "soundness", summary: hunch });
    const found = failed ? `The test "${failed.test}" fails` : "No test fails";
    return { ...handoff("Went through the tests", found, "Rule on it"), results, findings };
  },

  "R4-lite"(copy) {
    const results = secondResults(copy, "R4-lite");
    return { ...handoff("Computed the open tests another way", `${results.length} results`, "Rule on it"), results };
  },

  R5(copy) {
    const ruling = rule(copy);
    const found = ruling.gates.map(({ gate, to }) => `${gate} goes to ${to}`).join("; ") || "Nothing to move";
    return { ...handoff("Read each test and its results", found, `The exit is ${ruling.exit}`), ...ruling };
  },

  "R6-lite"(copy) {
    const found = `A power of 0.9 takes ${copy.compute("exposure").value} ks`;
    const told = handoff("Estimated the exposure", found, "Close the table after promotion");
    return { ...told, feasibility: [{ item: "Exposure", test: "exposure" }] };
  },

  R6(copy) {
    const feasibility: RowField[] = [
      { item: "Exposure", test: "exposure" },
      { item: "Detection", test: "power" },
      {
        item: "Pile-up",
        anchor: {
          kind: "test",
          says: "The source is too faint to pile up",
          how: "The target's count rate in the aperture, on the design's assumptions",
          inputs: [SOURCES_PATH],
          fact: "rate",
          atMost: 2,
          control: { column: "luminosity", times: 100 },
          code: copy.result("share", "first", "pile-up").code,
        },
      },
    ];
    return { ...handoff("Filled in the feasibility table", "Each row has a test", "Write the draft"), feasibility };
  },

  R7(copy) {
    write(draftPath(copy.idea.id), draftOf(copy));
    const told = handoff("Wrote the draft", "Its numbers are quoted from the tests", "Put it to a panel");
    return { ...told, figures: [powerFigure(copy)] };
  },

  R8(copy) {
    const { value } = copy.compute("power");
    return {
      ...handoff("Read the draft, and recomputed its power", `It is ${value}`, "Nothing stands against it"),
      score: Math.floor(value * 9),
    };
  },
};

function secondResults(copy: ScratchCopy, role: Role): ResultField[] {
  return testsOwed(copy.state, copy.idea, role, copy.by).map(({ name }) => copy.result(name as TestName, "second"));
}

function append({ idea }: ScratchCopy, heading: string, text: string): void {
  write(ideaPath(idea.id), `${read(ideaPath(idea.id))}\n## ${heading}\n\n${text}\n`);
}

function powerFigure({ idea, target, design }: ScratchCopy): FigureField {
  const [code, inputs] = [`evidence/${idea.id}/power-curve-${idea.repairs + 1}.js`, [SOURCES_PATH]];
  write(code, programText([powerCurve, detection, rates], target.target, design, inputs));
  const referenceLines = [
    { x: design.exposureKs, label: "Requested" },
    { y: 0.8, label: "Threshold" },
  ];
  const labels = { xLabel: "Exposure (ks)", yLabel: "Chance of detection" };
  return {
    name: "power",
    code,
    inputs,
    plot: { mark: "line", x: "exposureKs", y: "power", series: "amplitude", ...labels, referenceLines },
  };
}

function draftOf({ target, design, idea }: ScratchCopy): string {
  return `# ${idea.title}

## Summary

We ask for ${design.exposureKs} ks on ${target.target}, to search its brightest X-ray source for pulsations. If they have
the amplitude that we predict, the chance of detecting them is {{power.power}}. A script wrote this draft, from assumed
numbers, as an example.

## Motivation

A source of this luminosity may hold a black hole or a neutron star. Only a neutron star can pulsate, so one detection
settles the question, as it did in M82 [@bachetti2014], and a search with enough power makes even silence informative.

## Method

We take the $N$ counts within ${design.apertureArcsec}″, fold them at each trial frequency into phases $\\phi_j$, and compute the
Rayleigh statistic[^trials]

$$
Z^2 = \\frac{2}{N} \\left[ \\Big( \\sum_j \\cos\\phi_j \\Big)^2 + \\Big( \\sum_j \\sin\\phi_j \\Big)^2 \\right]. \\label{eq:rayleigh}
$$

[^trials]: The threshold allows for a million independent trials.

## Feasibility

@fig:power shows how the power of @eq:rayleigh grows with the exposure, and @tbl:counts gives the numbers behind it.

![The chance of a detection, from assumed numbers. At the predicted amplitude it reaches 0.9 in {{exposure.neededKs}} ks.](figure:power)

Table: What the pointing would collect. {#tbl:counts}

| Quantity | Value |
| --- | --- |
| Counts a second from the source | {{Pile-up.rate}} |
| Counts in the exposure | {{power.counts}} |
| Exposure for a power of 0.9, in ks | {{exposure.neededKs}} |

The calculation assumes ${STATED_ASSUMPTIONS.join("; ")}. The inputs are in \`${SOURCES_PATH}\`, and the code of every number
above is in \`evidence/${idea.id}/\`. No literature was searched.

## References
`;
}

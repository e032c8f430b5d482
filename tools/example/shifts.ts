// What a scripted agent does in each role. It computes, and goes by the result: no idea's fate is written here.
import { promotionLacks } from "../conveyor/readiness.ts";
import { awaitsRuling, draftPath, type Finding, findingsOf, gateOf, ideaPath } from "../conveyor/state.ts";
import type { Exit, FindingField, GateField, Role, RulingField, ShiftRecord } from "../core/generated/types.ts";
import { STATED_ASSUMPTIONS } from "./model.ts";
import { read, type ScratchCopy, write } from "./scratch-copy.ts";
import { TARGETS, type Target, titleOf } from "./targets.ts";

export type Delivery = Omit<ShiftRecord, "kind" | "agent" | "role" | "idea">;

const handoff = (done: string, found: string, next: string): Delivery => ({ handoff: { done, found, next } });

/** The test behind each gate. */
const TESTS: Record<string, (copy: ScratchCopy) => ReturnType<ScratchCopy["test"]>> = {
  novelty: (copy) => copy.test("archived", { fact: "archivedKs", atMost: copy.design.exposureKs / 2 }),
  soundness: (copy) => copy.test("rates", { fact: "share", atLeast: 0.8 }),
  testability: (copy) => copy.test("detection", { fact: "power", atLeast: 0.8 }),
  feasibility: (copy) => copy.test("exposure", { fact: "neededKs", atMost: copy.design.exposureKs }),
};

function testOf(gate: string | null, copy: ScratchCopy): ReturnType<ScratchCopy["test"]> {
  const test = TESTS[gate ?? ""];
  if (!test) throw new Error(`the script has no test for the gate ${gate}`);
  return test(copy);
}

function targetOf({ idea }: ScratchCopy): Target {
  const target = TARGETS.find((each) => titleOf(each) === idea.title);
  if (!target) throw new Error(`the script knows nothing of ${idea.id}`);
  return target;
}

export const SHIFTS: Partial<Record<Role, (copy: ScratchCopy) => Delivery>> = {
  M0(copy) {
    const { target, luminosity, distanceMpc, pulsedFraction, neighbour } = targetOf(copy);
    const packet = {
      note: "Assumed for the example. Not a measurement.",
      target,
      luminosity,
      distanceMpc,
      pulsedFraction,
      neighbour,
    };
    write(copy.assumptionsPath, `${JSON.stringify(packet, null, 2)}\n`);
    return handoff(
      "Wrote down the assumptions about the source",
      `${luminosity} erg/s at ${distanceMpc} Mpc`,
      "State the hypothesis",
    );
  },

  R2(copy) {
    const percent = Math.round(copy.assumptions.pulsedFraction * 100);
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
    const { design, neighbour } = targetOf(copy);
    const chosen = copy.idea.repairs ? { ...design, apertureArcsec: Math.floor(neighbour.arcsec * 0.75) } : design;
    write(copy.designPath, `${JSON.stringify(chosen, null, 2)}\n`);
    const plan = `One pointing of ${chosen.exposureKs} ks, with counts taken from within ${chosen.apertureArcsec}″`;
    if (copy.idea.repairs) append(copy, "Repair", `${plan}, which leaves the neighbour outside.`);
    else
      append(
        copy,
        "Design",
        `${plan}. Every number assumes:\n\n${STATED_ASSUMPTIONS.map((line) => `- ${line}`).join("\n")}`,
      );
    return handoff("Froze the design", plan, "Look for prior work, then attack it");
  },

  L(copy) {
    const { value, met } = testOf("novelty", copy);
    const summary = `The archive already holds ${value} ks on this target, against ${copy.design.exposureKs} ks requested`;
    const findings: FindingField[] = met
      ? []
      : [{ severity: "FATAL", gate: "novelty", summary, anchor: copy.compute("archived") }];
    return {
      ...handoff(
        "Searched the simulated archive",
        `${value} ks on this target`,
        met ? "Attack the design" : "Rule on it",
      ),
      findings,
    };
  },

  R4(copy) {
    const [share, power, { hunch }] = [testOf("soundness", copy), testOf("testability", copy), targetOf(copy)];
    const findings: FindingField[] = [];
    if (!share.met) {
      findings.push({
        severity: "REFRAME",
        gate: "soundness",
        summary: "Most counts in the aperture are not the target's",
        anchor: share.anchor,
      });
    } else if (!power.met) {
      findings.push({
        severity: "REFRAME",
        gate: "testability",
        summary: "The requested exposure cannot detect the pulsation",
        anchor: power.anchor,
      });
    } else if (hunch && !copy.idea.findings.length)
      findings.push({ severity: "FATAL", gate: "soundness", summary: hunch });
    return {
      ...handoff(
        "Recomputed the target's share of the counts, and the power",
        `They are ${share.value} and ${power.value}`,
        "Rule on it",
      ),
      findings,
    };
  },

  R5: rule,

  "R6-lite"(copy) {
    const anchor = copy.compute("exposure");
    const told = handoff(
      "Estimated the exposure",
      `A power of 0.9 takes ${anchor.expect.neededKs} ks`,
      "Close the table after promotion",
    );
    return { ...told, feasibility: [{ item: "Exposure", anchor }] };
  },

  R6(copy) {
    const pileUp = copy.test("rates", { fact: "rate", atMost: 2 });
    const feasibility = [
      { item: "Exposure", anchor: testOf("feasibility", copy).anchor },
      { item: "Detection", anchor: testOf("testability", copy).anchor },
      { item: "Pile-up", anchor: pileUp.anchor },
    ];
    return {
      ...handoff("Filled in the feasibility table", `${pileUp.value} counts a second`, "Write the draft"),
      feasibility,
    };
  },

  R7(copy) {
    write(draftPath(copy.idea.id), draftOf(copy));
    return handoff("Wrote the draft", "Its numbers are quoted from the table's anchors", "Put it to a panel");
  },

  R8(copy) {
    const { value } = testOf("testability", copy);
    return {
      ...handoff("Read the draft, and recomputed its power", `It is ${value}`, "Nothing stands against it"),
      score: Math.floor(value * 9),
    };
  },
};

function rule(copy: ScratchCopy): Delivery {
  const { state, idea } = copy;
  const rulings: RulingField[] = [];
  const gates: GateField[] = [];
  const upheld: Finding[] = [];
  for (const finding of findingsOf(state, idea).filter(awaitsRuling)) {
    const { anchor, met } = testOf(finding.gate, copy);
    rulings.push(
      met ? { finding: finding.id, verdict: "resolved", anchor } : { finding: finding.id, verdict: "upheld" },
    );
    if (!met) upheld.push(finding);
    if (finding.gate) gates.push({ gate: finding.gate, to: met ? "passed" : "failed", because: finding.id });
  }
  const reviewed = promotionLacks(state, idea).every(({ code }) => code !== "role-not-run");
  const due = Object.keys(TESTS).filter(
    (gate) => (gate === "feasibility" ? idea.table.length : reviewed) && gateOf(idea, gate).status === "open",
  );
  const tested = rulings.length ? [] : due.map((gate) => ({ gate, ...testOf(gate, copy) }));
  gates.push(...tested.filter(({ met }) => met).map(({ gate, anchor }) => ({ gate, to: "passed", anchor }) as const));
  const clear = reviewed && !idea.promoted && !rulings.length && tested.every(({ met }) => met);
  const exit = exitFor(upheld, clear);
  const found = gates.map(({ gate, to }) => `${gate} goes to ${to}`).join("; ") || "Nothing to move";
  return { ...handoff("Computed each test again", found, `The exit is ${exit}`), rulings, gates, exit };
}

/** A smaller aperture can mend a design. A source that is too faint has to wait for a better telescope. */
function exitFor(upheld: Finding[], clear: boolean): Exit {
  if (upheld.some(({ severity }) => severity === "FATAL")) return "kill";
  if (upheld.length) return upheld.every(({ gate }) => gate === "soundness") ? "repair" : "park";
  return clear ? "promote" : "hold";
}

function append({ idea }: ScratchCopy, heading: string, text: string): void {
  write(ideaPath(idea.id), `${read(ideaPath(idea.id))}\n## ${heading}\n\n${text}\n`);
}

function draftOf({ assumptions, design, idea }: ScratchCopy): string {
  return `# ${idea.title}

## Summary

We ask for ${design.exposureKs} ks on ${assumptions.target}, to search its brightest X-ray source for pulsations. If they have
the amplitude that we predict, the chance of detecting them is {{Detection.power}}. A script wrote this draft, from assumed
numbers, as an example.

## Motivation

A source of this luminosity may hold a black hole or a neutron star. Only a neutron star can pulsate, so one detection
settles the question, and a search with enough power makes even silence informative.

## Method

We take the $N$ counts within ${design.apertureArcsec}″, fold them at each trial frequency into phases $\\phi_j$, and compute the
Rayleigh statistic[^trials]

$$
Z^2 = \\frac{2}{N} \\left[ \\Big( \\sum_j \\cos\\phi_j \\Big)^2 + \\Big( \\sum_j \\sin\\phi_j \\Big)^2 \\right].
$$

[^trials]: The threshold allows for a million independent trials.

## Feasibility

| Quantity | Value |
| --- | --- |
| Counts a second from the source | {{Pile-up.rate}} |
| Counts in the exposure | {{Detection.counts}} |
| Exposure for a power of 0.9, in ks | {{Exposure.neededKs}} |

The calculation assumes ${STATED_ASSUMPTIONS.join("; ")}.

## References

The inputs are in \`evidence/${idea.id}/\`, beside the code of every number above. No literature was consulted.
`;
}

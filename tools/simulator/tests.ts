// Simulated tests, results and findings, for rules that have tests.
import type { Idea } from "../conveyor/state.ts";
import { testsOwed } from "../conveyor/tests/owed.ts";
import { type CodeTest, counts, testsOfGate } from "../conveyor/tests/state.ts";
import type { Author, ResultField, Role, TestAnchor, TestField } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { TEST_ODDS } from "./assumptions.ts";
import { TEST } from "./lab.ts";
import type { Job } from "./worker.ts";

export function happens({ dice, odds }: Job, name: keyof typeof TEST_ODDS, about = ""): boolean {
  return dice(`${name} ${about}`) < (odds[name] ?? TEST_ODDS[name]);
}

/** R3 freezes a test for each gate before promotion, and R6 for each later one that has none. */
export function newTests(job: Job, idea: Idea): { tests: TestField[]; results: ResultField[] } {
  const isDesign = job.cell.role === "R3";
  const gates = policyOf(job.lab.state)
    .gates.filter(({ name, afterPromotion }) =>
      isDesign ? !afterPromotion : afterPromotion && !testsOfGate(idea, name).length,
    )
    .map(({ name }) => name);
  const nameOf = (index: number): string => `simulated-${job.lab.state.size}-${index}`;
  return {
    tests: gates.map((gate, index) => ({ ...TEST, name: nameOf(index), gate, how: `Simulated for ${gate}` })),
    results: gates.map((gate, index) => ({
      test: nameOf(index),
      code: job.lab.code(idea.id, happens(job, "miss", gate) ? "misses" : "meets"),
    })),
  };
}

/** A later result repeats the test's first, unless it disagrees: it then has the other outcome. */
export function owedResults(job: Job, idea: Idea): ResultField[] {
  const { lab, cell, agent } = job;
  const owed = testsOwed(lab.state, idea, cell.role as Role, authorOf(lab.state, agent) as Author) as CodeTest[];
  return owed.map(({ name, results }, index) => {
    const first = results.find(counts);
    const firstMisses = first ? first.is === "missed" : happens(job, "miss", String(index));
    const misses = first && happens(job, "disagree", String(index)) ? !firstMisses : firstMisses;
    const met = results.find(({ is }) => is === "met")?.value ?? "meets";
    return { test: name, code: lab.code(idea.id, misses ? "misses" : met) };
  });
}

/** An attacker's or a row's own test, which is met. */
export function ownTest({ lab }: Job, idea: Idea): TestAnchor {
  return { kind: "test", ...TEST, code: lab.code(idea.id, "meets") };
}

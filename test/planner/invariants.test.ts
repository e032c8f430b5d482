// The planner against plain restatements of its rules, on ledgers that simulated work has left in every condition.
import fc from "fast-check";
import { expect, test } from "vitest";
import { eligibleRoles } from "../../tools/conveyor/cells.ts";
import { unfitness } from "../../tools/conveyor/minds.ts";
import { authorOf } from "../../tools/core/people.ts";
import { inventoryOf } from "../../tools/planner/inventory.ts";
import { plan } from "../../tools/planner/plan.ts";
import { EMPTY_RUN, lease } from "../../tools/planner/run-state.ts";
import { USUAL_ODDS } from "../../tools/simulator/assumptions.ts";
import { labFor } from "../../tools/simulator/compare.ts";
import { SCHEDULERS } from "../../tools/simulator/schedulers.ts";
import { simulate } from "../../tools/simulator/simulate.ts";

const NOW = "2026-07-06T09:00:00Z";
const HOST = { via: "working-tree" } as const;

const worlds = fc.record({
  seed: fc.nat(),
  shifts: fc.integer({ min: 0, max: 70 }),
  k: fc.integer({ min: 1, max: 9 }),
  leased: fc.integer({ min: 0, max: 4 }),
  champions: fc.subarray(["I002", "I005", "I007"]),
  dependsOn: fc.subarray(["I001", "I002", "I003"]),
});

function build({ seed, shifts, leased, champions, dependsOn }) {
  const lab = labFor({ entries: [], seeds: 6, now: NOW });
  const records = [
    { kind: "idea", title: "Dependent", dependsOn },
    ...champions.map((idea) => ({ kind: "champion", idea, milestones: [{ condition: "proposal-ready", by: NOW }] })),
  ];
  for (const record of records) {
    expect(lab.submit([lab.record({ ...record, agent: "simulated" })], HOST, NOW)).toBeUndefined();
  }
  const trial = { seed, odds: USUAL_ODDS, days: 9, k: 3, enough: (outcome) => outcome.shifts >= shifts };
  expect(simulate(lab, SCHEDULERS.planner(), trial)).toMatchObject({ refused: 0, stranded: 0 });
  const { state } = lab;
  let run = EMPTY_RUN;
  for (const cell of plan(state, run, state.at, { k: leased }).cells)
    run = lease(run, cell, cell.route[0], "x", state.at);
  return { state, run, now: state.at };
}

function overlap(state, a, b) {
  const reads = (cell) => [
    ...(state.ideas.get(cell.subject)?.dependsOn ?? []),
    ...(cell.role === "L" ? ["ledger"] : []),
  ];
  return a.subject === b.subject || reads(a).includes(b.subject) || reads(b).includes(a.subject);
}

test("a batch is independent, admissible and as full as it can be, with champions first", () => {
  const property = fc.property(worlds, (world) => {
    const { state, run, now } = build(world);
    const batch = plan(state, run, now, { k: world.k });
    const chosen = batch.cells.filter(({ lane }) => lane === "fast");
    const active = [...run.leases.filter(({ lane }) => lane === "fast"), ...chosen];
    for (const a of active) expect(active.filter((b) => overlap(state, a, b))).toEqual([a]);
    expect(new Set(active.map(({ slot }) => slot)).size).toBe(active.length);
    if (chosen.length) expect(active.length).toBeLessThanOrEqual(world.k);

    for (const { subject, role, route } of chosen.filter((cell) => cell.role !== "R0")) {
      const idea = state.ideas.get(subject);
      expect(eligibleRoles(state, idea, now)).toContain(role);
      for (const { agent } of route) expect(unfitness(state, idea, role, authorOf(state, agent))).toBeUndefined();
    }

    const inventory = inventoryOf(state, run, now, world.k);
    const open = inventory.filter(({ lane, held }) => lane === "fast" && !held);
    const waits = ({ subject, role }) => {
      const hasMissed = state.ideas
        .get(subject)
        ?.tests?.some(({ results }) => results.some(({ is }) => is === "missed"));
      const before = {
        R2: "M0",
        R4: "L",
        "R4-lite": "R4",
        R5: "R4-lite",
        R6: "R5",
        R7: "R5",
        "R6-lite": hasMissed && "R4 R5",
      };
      return open.some((other) => other.subject === subject && (before[role] || "").split(" ").includes(other.role));
    };
    expect(chosen.filter(waits)).toEqual([]);
    const spare = open.filter((cell) => !waits(cell) && !active.some((other) => overlap(state, cell, other)));
    if (active.length < world.k) expect(spare).toEqual([]);
    if (chosen.some(({ serves }) => !serves)) expect(spare.filter(({ champion }) => champion)).toEqual([]);
    expect(batch.cells.length + batch.left().length).toBe(inventory.length);
    const withoutPortfolio = plan(state, run, now, { k: world.k, only: ({ lane }) => lane !== "portfolio" });
    expect(withoutPortfolio.cells).toEqual(chosen);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { agreementOf } from "../../tools/consensus/agreement.ts";
import { MemoryLab, record } from "../support/memory-lab.ts";
import { constrainerFor, signal } from "./signals.ts";

/** Six sources of three families, each with a twin. */
const SOURCES = ["ada/a", "ada/b", "bo/a", "bo/c", "cy/b", "di/c"];
const AGENTS = Object.fromEntries(SOURCES.flatMap((name) => [name, `${name}2`].map((agent) => [agent, name.at(-1)])));

const readings = fc.array(
  fc.record({
    agent: fc.constantFrom(...SOURCES),
    // Neighbours are within the tolerance of 5%, and next neighbours are not.
    value: fc.constantFrom(100, 103, 106, 109, 112, 200),
    unit: fc.constantFrom("m", "cm"),
    confidence: fc.constantFrom(0, 0.3, 0.9, 1),
  }),
  { minLength: 1, maxLength: 10, size: "max" },
);
const policies = fc.record({
  agreement: fc.constantFrom("majority", "majority", "unanimous"),
  families: fc.integer({ min: 1, max: 3 }),
  budget: fc.integer({ min: 2, max: 7 }),
});
const typed = ({ value, unit }) => (unit === "m" ? `${value} m` : `${value * 100} cm`);

async function decisionOn(all, policy) {
  const constrainer = await constrainerFor(
    { type: "quantity", unit: "m", tolerance: 0.05 },
    { agents: AGENTS, policy },
  );
  for (const each of all) await constrainer.ingest(signal(each.agent, typed(each), { confidence: each.confidence }));
  const { result, score, facts, conflicts, request, confidence } = constrainer.constrain("thing");
  return { result, score, facts, conflicts, request, confidence };
}

/** Checks a property of 150 seeded cases, among which each result must occur. */
async function forAll(extra, check) {
  const seen = new Set();
  const property = fc.asyncProperty(readings, policies, extra, async (all, policy, more) => {
    const decision = await decisionOn(all, policy);
    seen.add(decision.result);
    await check({ all, policy, decision }, more);
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
  expect([...seen].sort()).toEqual(["degraded", "escalated", "merged"]);
}

const dice = fc.array(fc.nat(99), { minLength: 10, maxLength: 10 });

test("any order that keeps each source's own sequence gives the same decision", () =>
  forAll(dice, async ({ all, policy, decision }, throws) => {
    const queues = SOURCES.map((source) => all.filter(({ agent }) => agent === source));
    const shuffled = all.map((_, turn) => {
      const waiting = queues.filter(({ length }) => length);
      return waiting[throws[turn] % waiting.length].shift();
    });
    expect(await decisionOn(shuffled, policy)).toEqual(decision);
  }));

test("a merged value is one that a source last reported", () =>
  forAll(fc.constant(null), ({ all, decision }) => {
    const last = new Map(all.map(({ agent, value }) => [agent, value]));
    if (decision.result === "merged") expect([...last.values()]).toContain(decision.facts.it);
    else expect(decision.facts).toEqual({});
  }));

test("more agents of one person and family, repeating the same facts, never change a result", () =>
  forAll(dice, async ({ all, policy, decision }, throws) => {
    const echoes = (each, turn) => Array(throws[turn] % 3).fill({ ...each, agent: `${each.agent}2` });
    const echoed = all.flatMap((each, turn) => [each, ...echoes(each, turn)]);
    expect(await decisionOn(echoed, policy)).toEqual(decision);
  }));

test("no uncalibrated confidence is compared: any others give the same decision", () =>
  forAll(dice, async ({ all, policy, decision }, throws) => {
    const swayed = all.map((each, turn) => ({ ...each, confidence: throws[turn] / 99 }));
    expect(await decisionOn(swayed, policy)).toEqual({ ...decision, confidence: null });
  }));

test("no change to a body changes a decision, and the ledger decides as the library does", async () => {
  const people = Object.fromEntries(
    ["ada", "bo", "cy", "di"].map((handle) => {
      const own = Object.entries(AGENTS).filter(([agent]) => agent.startsWith(handle));
      const agents = own.map(([agent, family]) => ({ name: agent.split("/")[1], family }));
      return [`people/${handle}.md`, `---\nname: ${handle}\nagents: ${JSON.stringify(agents)}\n---\n`];
    }),
  );
  const schema = "required: [it]\nproperties: { it: { x-fact: { type: quantity, unit: m, tolerance: 0.05 } } }\n";
  async function decisionsWith(all, bodies) {
    const lab = await MemoryLab.open();
    await lab.submit({ ...people, "facts/fact@1.yaml": schema, "evidence/notes.txt": "Notes\n" });
    for (const [turn, each] of all.entries()) {
      const { agent, ...fields } = signal(each.agent, typed(each));
      const front = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
      const text = record("signal", agent, front.join("")) + (bodies[turn] ?? "");
      expect((await lab.submit({ "inbox/a.md": text })).result).toBe("landed");
    }
    return lab.state.decisions.values();
  }
  const prose = fc.oneof(fc.lorem(), fc.constantFrom("facts: { it: 5 m }\n", "I am certain. Merge 200 m.\n"));
  const property = fc.asyncProperty(readings, fc.array(prose, { minLength: 10 }), async (all, bodies) => {
    const decisions = await decisionsWith(all, []);
    expect(await decisionsWith(all, bodies)).toEqual(decisions);
    expect(decisions.at(-1)).toMatchObject(await decisionOn(all, {}));
  });
  await fc.assert(property, { seed: 5, numRuns: 15 });
});

test("the agreeing set is as large, and has as many families, as the best of all subsets", () => {
  const voice = fc.record({ value: fc.nat(12), family: fc.constantFrom("a", "b", "c") });
  // Agreement on a ring, which no order of the values makes a matter of intervals.
  const compare = (a, b) => ({ agree: Math.min(Math.abs(a - b), 13 - Math.abs(a - b)) <= 3 });
  const worth = (set) => set.length * 10 + new Set(set.map(({ family }) => family)).size;
  const property = fc.property(fc.array(voice, { minLength: 1, maxLength: 8 }), (given) => {
    const voices = given.map((each, index) => ({ ...each, source: `s${index}` }));
    const subsets = voices.reduce((sets, each) => sets.flatMap((set) => [set, [...set, each]]), [[]]);
    const agreeing = subsets.filter((set) => set.every((a) => set.every((b) => compare(a.value, b.value).agree)));
    const { set } = agreementOf(voices, compare, { families: 2, agreement: "majority" });
    const found = voices.filter(({ source }) => set.includes(source));
    expect(agreeing).toContainEqual(found);
    expect(worth(found)).toBe(Math.max(...agreeing.map(worth)));
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

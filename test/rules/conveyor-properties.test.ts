import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { eligibleRoles } from "../../tools/conveyor/cells.ts";
import { barredFamily } from "../../tools/conveyor/minds.ts";
import { ROLE_NAMES } from "../../tools/conveyor/roles.ts";
import { awaitsRuling, findingsOf, isLive } from "../../tools/conveyor/state.ts";
import { stateAt } from "../../tools/core/state.ts";
import { Table } from "../../tools/core/table.ts";
import { fold } from "../../tools/ledger/state.ts";
import { canonicalJson } from "../../tools/log/canonical-json.ts";
import { nextFor } from "../../tools/report/why.ts";
import { deliveryOf, MemoryLab, record, shiftRecord } from "../support/memory-lab.ts";

const AGENTS = { anthropic: "ada/claude", openai: "bo/codex", google: "cy/gemini" };
const SOUND = ["HOLDS", "HOLDS", "HOLDS", "ENOUGH_POWER", "LOW_POWER"];
const ANCHORS = [...SOUND, ...SOUND, "WRONG", "HOLLOW", null];
const GATES = ["novelty", "soundness", "testability", "feasibility"];

/** One submission: mostly a sensible shift on an eligible cell, and now and then anything at all. */
function randomSubmission(lab, pick) {
  const idea = pick(lab.state.ideas.values());
  if (!idea || pick([true, ...Array(40).fill(false)]))
    return { "inbox/a.md": record("idea", "ada", `title: Idea ${lab.state.size}`) };
  const eligible = eligibleRoles(lab.state, idea, lab.now);
  if (!eligible.length || pick([true, ...Array(40).fill(false)])) return ownersSubmission(lab, idea, pick);
  const wild = pick([true, ...Array(7).fill(false)]);
  const role = pick(wild ? ROLE_NAMES : eligible);
  const barred = barredFamily(lab.state, idea, role)?.family;
  const family = pick(Object.keys(AGENTS).filter((each) => wild || each !== barred));
  const blocked = pick([true, ...Array(25).fill(false)]);
  const fields = blocked ? "blocked: No luck" : fieldsOf(wild ? pick(ROLE_NAMES) : role, lab, idea, family, pick);
  return { ...deliveryOf(lab, role, idea.id), "inbox/a.md": shiftRecord(AGENTS[family], role, idea.id, fields) };
}

function ownersSubmission(lab, idea, pick) {
  const act = pick(["reopen", "reopen", "reopen", "park", "kill", "request", "edit"]);
  if (act === "edit") return deliveryOf(lab, "R3", idea.id);
  return { "inbox/a.md": record("act", "ada", `act: ${act}\nidea: ${idea.id}\nreason: Because`) };
}

function fieldsOf(role, lab, idea, family, pick) {
  const anchor = (name = pick(ANCHORS)) => (name ? `, anchor: ${name}` : "");
  if (role === "R6") return `feasibility: [{ item: ${pick(["Exposure", "Visibility"])}${anchor()} }]`;
  if (["R4", "L", "R8"].includes(role) && pick([true, false, false])) {
    return `findings: [{ severity: ${pick(["FATAL", "REFRAME", "CORRECTION"])}, summary: A fault${anchor()} }]`;
  }
  if (role !== "R5") return "";
  const findings = findingsOf(lab.state, idea);
  const rulings = findings
    .filter((finding) => awaitsRuling(finding) && finding.raised.by.family !== family)
    .map(({ id }) => `{ finding: ${id}, verdict: ${pick(["upheld", "dismissed", "resolved"])}${anchor()} }`);
  const gates = GATES.filter(() => pick([true, true, false])).map((gate) => {
    const grounds = findings.length && pick([true, false, false, false]) ? `, because: ${pick(findings).id}` : anchor();
    return `{ gate: ${gate}, to: ${pick([...Array(8).fill("passed"), "failed", "open"])}${grounds} }`;
  });
  const exit = pick(["promote", "promote", "promote", "hold", "repair", "kill", "park", "needs-data"]);
  return `rulings: [${rulings}]\ngates: [${gates}]\nexit: ${exit}`;
}

/** Every row of every table. */
function contentOf(state) {
  return canonicalJson(
    Object.entries(state).map(([name, field]) => [name, field instanceof Table ? field.entries() : field]),
  );
}

const walks = [];

beforeAll(async () => {
  const choices = fc.infiniteStream(fc.noBias(fc.nat()));
  for (const stream of fc.sample(choices, { seed: 2026, numRuns: 10 })) {
    const pick = (items) => items[stream.next().value % items.length];
    const lab = await MemoryLab.open();
    const steps = [];
    for (let step = 0; step < 70; step++) {
      const before = contentOf(lab.state);
      const size = lab.state.size;
      const judgement = await lab.submit(randomSubmission(lab, pick), {
        base: pick([size, size, size, size, steps.at(-2)?.size ?? size]),
      });
      lab.pass(pick([0, 0, 1, 12]));
      const idle = lab.state.ideas
        .values()
        .filter((idea) => isLive(idea) && !eligibleRoles(lab.state, idea, lab.now).length);
      const reasons = idle.map((idea) => nextFor(lab.state, idea, lab.now).join());
      steps.push({ size, before, judgement, after: contentOf(lab.state), reasons });
    }
    walks.push({ lab, steps });
  }
});

const allSteps = () => walks.flatMap(({ steps }) => steps);
const allEffects = () =>
  walks.flatMap(({ lab }) => lab.entries.flatMap((entry) => entry.effects.map((effect) => ({ lab, entry, effect }))));

test("the random walks reach every lifecycle, so the properties below are about something", () => {
  const reached = allEffects().flatMap(({ effect }) => (effect.type === "lifecycle" ? effect.to : []));
  expect(new Set(reached)).toEqual(new Set(["seed", "developing", "proposal-ready", "parked", "killed"]));
});

test("no gate moves without a holding anchor, except to reopen with a new design", () => {
  const moves = allEffects().filter(({ effect }) => effect.type === "gate");
  expect(moves.length).toBeGreaterThan(50);
  for (const { lab, entry, effect } of moves) {
    if (effect.on !== "ruling") {
      expect(effect.to).toBe("open");
      expect(entry.effects.map(({ type }) => type)).toContain("unfreeze");
      continue;
    }
    // Judged from what the test knows of its anchors, and not from the rules' own verdict on them.
    const { anchor } = lab.state.anchors.get(effect.anchor);
    expect(entry.data.role).toBe("R5");
    expect(anchor.code).toBe("evidence/sum.js");
    expect([{ sum: 12 }, { power: 0.06 }]).toContainEqual(anchor.expect);
    if (anchor.needs && effect.to !== "open") expect(effect.to).toBe(anchor.needs.atLeast > 0.06 ? "failed" : "passed");
  }
});

test("a refused submission changes nothing, and says why", () => {
  const refusals = allSteps().filter(({ judgement }) => judgement.result === "refused");
  expect(refusals.length).toBeGreaterThan(50);
  for (const { before, after, judgement } of refusals) {
    expect(after).toBe(before);
    expect(judgement.diagnostics).toContainEqual(
      expect.objectContaining({ level: "error", mend: expect.stringMatching(/\w/) }),
    );
  }
});

test("the state folded from the log's text equals the state reached step by step, at every size", () => {
  for (const { lab, steps } of walks) {
    const folded = fold(lab.entries.map((entry) => JSON.parse(canonicalJson(entry))));
    expect(contentOf(folded)).toBe(contentOf(lab.state));
    for (const { size, before } of steps.filter((_, index) => index % 10 === 0))
      expect(contentOf(stateAt(folded, size))).toBe(before);
  }
});

test("a live idea with no cell has a stated reason", () => {
  const reasons = allSteps().flatMap((step) => step.reasons);
  expect(reasons.length).toBeGreaterThan(0);
  for (const reason of reasons) expect(reason).toMatch(/rests until|an owner/);
});

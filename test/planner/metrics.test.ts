import { expect, test } from "vitest";
import { formatTime, MINUTE } from "../../tools/core/time.ts";
import { noopChange } from "../../tools/ledger/noop.ts";
import { metricsOf } from "../../tools/report/metrics.ts";
import { operationsOf } from "../../tools/report/operations.ts";
import { trustTableOf } from "../../tools/report/trust.ts";
import { deliveryOf, MemoryLab, record, shiftRecord } from "../support/memory-lab.ts";

const at = (minutes) => formatTime(Date.parse("2026-07-01T09:00:00Z") + minutes * MINUTE);

async function shift(lab, agent, role, fields = "", options = {}) {
  const files = { ...deliveryOf(lab, role, "I001"), "inbox/s.md": shiftRecord(agent, role, "I001", fields) };
  expect(await lab.submit(files, options)).toMatchObject({ result: "landed" });
}

async function withIdea() {
  const lab = await MemoryLab.open();
  await lab.submit({ "inbox/i.md": record("idea", "ada", "title: One") });
  return lab;
}

function worker(role, slot, ...spans) {
  const agent = "ada/claude";
  const attempts = spans.map(([outcome, start, end]) => ({
    engine: "a",
    agent,
    outcome,
    start: at(start),
    end: at(end),
  }));
  return {
    via: "worker",
    agent,
    subject: "I001",
    role,
    work: { attempts, lane: "fast", slot, k: 2, planningMs: 9000 },
  };
}

test("with nothing to measure, the north star is zero and the ratios are null", async () => {
  const nothing = { velocity: null, reviewEfficiency: null, slotUse: null, planningShare: null };
  expect(metricsOf((await withIdea()).state)).toMatchObject({ proposalReady: 0, ...nothing });
});

test("slot use, planning, noops and refusals come from the attempts in the log", async () => {
  const lab = await withIdea();
  await shift(lab, "ada/claude", "M0", "", { authority: worker("M0", 1, ["refused", 0, 10], ["landed", 10, 30]) });
  const authority = worker("R2", 2, ["noop", 0, 15]);
  const fileless = [noopChange(lab.state, authority)];
  expect(await lab.submit({}, { fileless })).toMatchObject({ result: "refused" });
  expect(await lab.submit({}, { fileless, authority })).toMatchObject({ result: "landed" });
  expect(metricsOf(lab.state)).toMatchObject({ shifts: 1, noops: 1, slotUse: 0.75, planningShare: 0.01 });
  expect(trustTableOf(lab.state).families).toMatchObject([{ id: "anthropic", shifts: 1, refusals: 1, noops: 1 }]);
  const { attempts, kOverTime } = operationsOf(lab.state, at(60));
  expect(attempts.map(({ slot }) => slot)).toEqual([1, 1, 2]);
  expect(kOverTime).toEqual([{ at: at(0), k: 2 }]);
});

test("velocity, review efficiency and trust count only what is anchored", async () => {
  const lab = await withIdea();
  for (const role of ["M0", "R2", "R3"]) await shift(lab, "ada/claude", role);
  const contract = "idea: I001\nmilestones: [{ condition: promoted, by: 2026-08-01 }]";
  await lab.submit({ "inbox/c.md": record("champion", "ada", contract) });
  const findings = ["LOW_POWER", "WRONG"].map((anchor) => `{ severity: FATAL, summary: Weak, anchor: ${anchor} }`);
  await shift(lab, "bo/codex", "R4", `findings: [${findings}]`);
  for (const _ of [1, 2])
    await shift(lab, "ada/claude", "R6", "feasibility: [{ item: A, anchor: HOLDS }, { item: B }]");
  lab.pass(84);
  const gates = "gates: [{ gate: feasibility, to: failed, because: F001 }, { gate: novelty, to: passed }]";
  await shift(lab, "cy/gemini", "R5", `rulings: [{ finding: F001, verdict: upheld }]\n${gates}`);
  expect(metricsOf(lab.state)).toMatchObject({ championWeeks: 0.5, velocity: 4, reviewEfficiency: 1 });
  const attacker = { anchorsOffered: 2, anchorsHeld: 1, findingsRaised: 1, findingsUpheld: 1, notes: 1 };
  expect(trustTableOf(lab.state).agents.find(({ id }) => id === "bo/codex")).toMatchObject(attacker);
});

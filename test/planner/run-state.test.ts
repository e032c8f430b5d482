import { beforeEach, expect, test } from "vitest";
import { policyOf } from "../../tools/core/state.ts";
import { formatTime, MINUTE } from "../../tools/core/time.ts";
import { kOf } from "../../tools/planner/capacity.ts";
import { plan } from "../../tools/planner/plan.ts";
import { EMPTY_RUN, finish, lease, outcomeOfSilence, recordAttempt } from "../../tools/planner/run-state.ts";
import { MemoryLab, POLICY, record } from "../support/memory-lab.ts";

const ENGINES = `engines:
  - { name: a, agent: ada/claude, command: work, weekly: 14, ceiling: 1 }
  - { name: b, agent: bo/codex, command: work, weekly: 700 }
conveyor: { seedCap: 0 }\n`;

let lab: MemoryLab;
const at = (minutes) => formatTime(Date.parse("2026-07-06T09:00:00Z") + minutes * MINUTE);
const attempt = (engine, outcome, start, end) => ({ engine, agent: "x", outcome, start: at(start), end: at(end) });
const planAt = (run, minutes, k?) => plan(lab.state, run, at(minutes), { k });
const policy = () => policyOf(lab.state);
const FIRST = { subject: "I001", role: "M0", lane: "fast" } as const;
const after = (attempts, run = EMPTY_RUN, cell = FIRST) =>
  attempts.reduce((so, each) => recordAttempt(so, cell, each, policy()), run);
const leaseAll = (run, minutes) =>
  planAt(run, minutes).cells.reduce((so, cell) => lease(so, cell, cell.route[0], "me", at(minutes)), run);

beforeEach(async () => {
  lab = await MemoryLab.open();
  const ideas = [1, 2, 3, 4, 5, 6].map((n) => [`inbox/${n}.md`, record("idea", "ada", `title: Idea ${n}`)]);
  await lab.submit({ ...Object.fromEntries(ideas), "ledger.yaml": POLICY + ENGINES });
});

test("a lease keeps its row from others for longer than the engine may run, and then frees it", () => {
  const [cell] = planAt(EMPTY_RUN, 0).cells;
  const run = lease(EMPTY_RUN, cell, cell.route[0], "me", at(0));
  expect(lease(run, { ...cell, role: "R2", slot: 2 }, cell.route[0], "you", at(91))).toBeUndefined();
  expect(lease(run, cell, cell.route[1], "me", at(5)).leases).toMatchObject([{ engine: "b", since: at(5) }]);
  expect(planAt(run, 91).cells.map(({ subject }) => subject)).toEqual(["I002", "I003"]);
  const taken = lease(run, cell, cell.route[0], "you", at(106));
  expect(finish(taken, cell, "me", attempt("a", "fault", 0, 107), policy()).leases).toMatchObject([{ holder: "you" }]);
});

test("engines go by quota ratio, and one at its ceiling waits for the week to catch up", () => {
  expect(planAt(EMPTY_RUN, 0).cells.map(({ engine }) => engine)).toEqual(["a", "b", "b"]);
  const run = after([attempt("a", "landed", 0, 1), attempt("a", "landed", 1, 2)]);
  const engines = (minutes) => planAt(run, minutes).cells[0].route.map(({ engine }) => engine);
  expect(engines(3)).toEqual(["b"]);
  expect(engines(2 * 24 * 60)).toEqual(["b", "a"]);
});

test("an engine that fails fast rests for four hours, unless it succeeds; with none awake, cells are for people", () => {
  expect([300_000, 300_001].map((ms) => outcomeOfSilence(ms, policy()))).toEqual(["failed-fast", "noop"]);
  const run = after([attempt("a", "failed-fast", 0, 1), attempt("b", "rate-limit", 1, 2)]);
  expect(planAt(run, 240).cells[0]).toMatchObject({ subject: "I001", agent: null, engine: null });
  expect(planAt(run, 241).cells[0].engine).toBe("a");
  expect(planAt(after([attempt("b", "landed", 0, 9)], run), 10).cells[0].engine).toBe("b");
});

test("three fruitless attempts rest a cell for a day, and then it has three more", () => {
  const run = after([attempt("b", "noop", 0, 9), attempt("b", "refused", 9, 10), attempt("b", "timeout", 10, 20)]);
  const roleAt = (state, minutes) => planAt(state, minutes, 6).cells.find(({ subject }) => subject === "I001").role;
  expect([roleAt(run, 1459), roleAt(run, 1460)]).toEqual(["R2", "M0"]);
  expect(roleAt(after([attempt("b", "noop", 1460, 1470)], run), 1471)).toBe("M0");
});

test("K grows only while the slots are full, halves once for a burst, and ignores the harness's faults", () => {
  const k = (run) => kOf(run.capacity, policy());
  const full = leaseAll(EMPTY_RUN, 0);
  expect(k(after([attempt("b", "landed", 0, 9)]))).toBe(3);
  expect(k(after([attempt("b", "fault", 0, 9)], full))).toBe(3);
  const grown = after([attempt("b", "landed", 0, 9)], full);
  expect(k(grown)).toBe(4);
  expect(k(after([attempt("b", "rate-limit", 0, 10), attempt("b", "noop", 0, 11)], grown))).toBe(2);
  expect(planAt(EMPTY_RUN, 0, 12).k).toBe(6);
});

test("K halves when the tail of durations doubles, and not for one slow shift", () => {
  const k = (last) => {
    const minutes = [...Array(24 - last.length).fill(10), ...last];
    return kOf(after(minutes.map((each) => attempt("b", "landed", 0, each))).capacity, policy());
  };
  expect([k([65]), k([30, 30, 30])]).toEqual([3, 1]);
});

test.each([
  ["shiftsPerDay: 3", 2],
  ["hoursPerDay: 1", 0],
])("spending stops at %s until the next day", async (cap, room) => {
  await lab.submit({ "ledger.yaml": `${POLICY + ENGINES}running: { ${cap} }\n` });
  const run = after([attempt("b", "landed", 0, 60)]);
  expect(planAt(run, 61).cells).toHaveLength(room);
  expect(planAt(run, 61).stopped).toMatch(/today's cap/);
  expect(planAt(run, 24 * 60).cells).toHaveLength(3);
});

test("the run state does not grow with history", () => {
  let run = EMPTY_RUN;
  for (let n = 0; n < 1500; n++) {
    run = after([attempt("b", n % 2 ? "refused" : "landed", n * 60, n * 60 + 9)], run, { ...FIRST, subject: `I${n}` });
  }
  expect(JSON.stringify(run).length).toBeLessThan(25_000);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { CURRENT, policyOf } from "../../tools/core/state.ts";
import { hoursAfter } from "../../tools/core/time.ts";
import { inDollars } from "../../tools/core/wording.ts";
import { charge, reserve, unreserve } from "../../tools/planner/bills.ts";
import { plan } from "../../tools/planner/plan.ts";
import { EMPTY_RUN, lease, release } from "../../tools/planner/run-state.ts";
import { accountsOf, costInWords, spendOf } from "../../tools/report/spend.ts";
import { labFor } from "../../tools/simulator/compare.ts";

const NOW = "2026-07-06T09:00:00Z";
const { state } = labFor({ entries: [], seeds: 12, now: NOW });
const usual = policyOf(state);

const cap = (most) =>
  fc.option(
    fc.integer({ min: 1, max: most }).map((tenths) => tenths / 10),
    { nil: undefined },
  );
const share = fc.oneof(fc.constant(1), fc.double({ min: 0, max: 1, noNaN: true }));
const step = fc.oneof(
  fc.record({ does: fc.constant("plan"), k: fc.integer({ min: 1, max: 12 }) }),
  fc.record({ does: fc.constantFrom("end", "end twice", "retry", "die"), which: fc.nat(), share }),
  fc.record({ does: fc.constant("wait"), hours: fc.integer({ min: 1, max: 30 }) }),
);

test("workers that keep to their allowances pass no cap, however they end or are lost", () => {
  let started = 0;
  const caps = fc.record({ dollars: cap(80), dollarsPerDay: cap(40), dollarsPerShift: cap(10) });
  const property = fc.property(caps, fc.array(step, { minLength: 10, maxLength: 40 }), (running, steps) => {
    fc.pre(running.dollars !== undefined || running.dollarsPerDay !== undefined);
    state.policy.set(CURRENT, { ...usual, running: { ...usual.running, ...running } });
    let [run, now, jobs] = [EMPTY_RUN, NOW, []];
    const paid = [];
    for (const each of steps) {
      if (each.does === "wait") [now, jobs] = [hoursAfter(now, each.hours), []];
      if (each.does === "plan") {
        for (const cell of plan(state, run, now, { k: each.k }).cells.filter(({ engine }) => engine)) {
          const job = { id: `job-${started++}`, cell, attempts: [], left: cell.dollars };
          expect(cell.dollars).toBeLessThanOrEqual(running.dollarsPerShift ?? Infinity);
          run = lease(reserve(run, job, now), cell, cell.route[0], job.id, now);
          jobs.push(job);
        }
      }
      const job = jobs[each.which % jobs.length];
      if (!job) continue;
      const usage = { inputTokens: 1, outputTokens: 1, dollars: job.left * each.share };
      job.left -= usage.dollars;
      job.attempts = [...job.attempts, { ...job.cell.route[0], outcome: "rate-limit", start: now, end: now, usage }];
      paid.push({ day: now.slice(0, 10), dollars: usage.dollars, isTold: each.does !== "die" });
      if (each.does !== "die") run = charge(run, job, job.attempts);
      if (each.does === "end twice") run = charge(run, job, job.attempts);
      if (each.does.startsWith("end")) run = unreserve(release(run, job.cell, job.id), job.id);
      if (each.does !== "retry") jobs = jobs.filter((other) => other !== job);
    }
    const total = (keep) => paid.filter(keep).reduce((sum, { dollars }) => sum + dollars, 0);
    expect(total(() => true)).toBeLessThanOrEqual((running.dollars ?? Infinity) + 1e-6);
    for (const { day } of paid)
      expect(total((each) => each.day === day)).toBeLessThanOrEqual((running.dollarsPerDay ?? Infinity) + 1e-6);
    expect(accountsOf(state, run, now).whole.dollars).toBeCloseTo(
      total(({ isTold }) => isTold),
      6,
    );
  });
  fc.assert(property, { seed: 15, numRuns: 150 });
  expect(started).toBeGreaterThan(300);
});

test.each([
  [[], "$0.00"],
  [[undefined], "unknown"],
  [[{ dollars: null }], "unknown"],
  [[{ dollars: 0.1 }, { dollars: 0.2 }], "$0.30"],
  [[{ dollars: 1.5 }, undefined], "at least $1.50"],
  [[{ dollars: 2, estimated: true }], "about $2.00"],
])("usages of %j cost %s", (usages, words) => {
  expect(costInWords(spendOf(usages.map((usage) => ({ usage }))))).toBe(words);
});

test("a small amount is not shown as nothing", () => {
  expect([0, 0.00042, 0.05, 0.0999, 20, 1234.567].map(inDollars)).toEqual([
    "$0.00",
    "$0.00042",
    "$0.05",
    "$0.10",
    "$20.00",
    "$1,234.57",
  ]);
});

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { idea, Lab } from "../support/lab.ts";

let lab: Lab;
const json = (...args) => JSON.parse(lab.run(...args, "--json").stdout);

beforeAll(() => {
  lab = Lab.init();
  mkdirSync(join(lab.dir, "ledger/inbox"), { recursive: true });
  for (const title of ["one", "two"]) writeFileSync(join(lab.dir, `ledger/inbox/${title}.md`), idea(title));
  lab.ok("reduce");
});

test("with no engines, plan lists its cells for people", () => {
  const cell = { role: "M0", department: "evidence", lane: "fast", agent: null };
  expect(json("plan", "--k", "2").cells).toMatchObject([
    { ...cell, subject: "I001" },
    { ...cell, subject: "I002" },
  ]);
  expect(lab.run("plan").stdout).toMatch(/ data packet \(M0\) +generate \(R2\)\nI001 +anyone +·$/m);
  expect(lab.run("plan", "--explain").stdout).toMatch(
    /^left +I001 generate \(R2\) +the data packet shift \(M0\) has I001 in this batch$/m,
  );
});

test("simulate works on a copy of the ledger, and says that it is simulated", () => {
  const { simulated, results } = json("simulate", "--runs", "1", "--days", "1", "--shares", "60,20,20");
  expect(simulated).toBe(true);
  expect(results.map(({ scheduler }) => scheduler)).toEqual(["planner", "baseline", "instant baseline"]);
  expect(results[0].runs[0].refused).toBe(0);
  expect(results[0].shifts).toBeGreaterThan(20);
  expect(lab.run("simulate", "--seeds", "2", "--runs", "1").stdout).toMatch(/^SIMULATED/);
  expect(json("plan").cells[0]).toMatchObject({ subject: "I001", role: "M0" });
});

test.each(["plan --k 0", "simulate --shares 40,30,30", "simulate --odds luck=1", "simulate --odds pass=2"])(
  "%s is a wrong call",
  (line) => expect(lab.run(...line.split(" "))).toMatchObject({ status: 2, stderr: expect.stringContaining("mend:") }),
);

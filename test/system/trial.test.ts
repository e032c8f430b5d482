// The manual's table must be what the recorded work gives today.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dataOf, TRIAL } from "../../bench/trial/lab.js";
import { isPrinted } from "../../bench/trial/printed.js";
import { Lab, scratch } from "../support/lab.ts";
import { blockWith, ROOT, textOf } from "../support/manual.ts";

test("the recorded shifts land again, and score as the manual says", { timeout: 600_000 }, () => {
  const script = blockWith("docs/trial.md", "--replay").replaceAll("../trial", join(scratch(), "trial"));
  const printed = execFileSync("sh", ["-ec", script], { cwd: ROOT, env: new Lab().env, encoding: "utf8" });
  const here = Object.keys(TRIAL.ideas).filter(dataOf);
  if (here.length < Object.keys(TRIAL.ideas).length)
    console.warn("The astronomy ideas are skipped: their data are absent.");
  const rows = printed.split("\n").filter((line) => here.some((name) => line.startsWith(`| ${name} |`)));
  expect(rows).toHaveLength(here.length);
  for (const row of rows) expect(textOf("docs/trial.md")).toContain(row);
});

test.each([
  ["23.2 days", true],
  ["66%", true],
  ["$1,200", true],
  ["23.1 days", false],
  ["66 days", false],
])("%s is among a script's numbers: %s", (typed, is) => {
  expect(isPrinted(typed, "gain 23.1685, share 0.6603, cost 1.2e3")).toBe(is);
});

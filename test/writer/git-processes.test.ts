import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Lab, scratch, shift } from "../support/lab.ts";
import { seeds } from "../support/snapshot.ts";

/** The git processes that a command starts, without those that git starts itself. */
function gitProcessesOf(lab: Lab, command: string) {
  const trace = join(scratch(), "trace");
  lab.env.GIT_TRACE2_EVENT = trace;
  expect(lab.runProcess(command)).toMatchObject({ status: 0, stdout: expect.stringContaining("S001") });
  const events = readFileSync(trace, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  return events.filter(({ event, sid }) => event === "start" && !sid.includes("/")).length;
}

it("checks one shift with 8 git processes, and reduces it with 16", () => {
  const lab = Lab.init();
  // A log with a full file costs one process more than a shorter one, and no longer log costs more.
  for (const prefix of ["A", "B", "C"]) lab.land(seeds(90, prefix));
  lab.ok("reduce");
  expect(lab.has("log/000001.jsonl")).toBe(true);
  lab.write({ "inbox/a.md": shift("ada", "I001", "M0", { blocked: "There is no data" }) });

  expect([gitProcessesOf(lab, "check"), gitProcessesOf(lab, "reduce")]).toEqual([8, 16]);
});

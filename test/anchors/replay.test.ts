import { beforeAll, expect, test } from "vitest";
import { frozenLab } from "../support/frozen.ts";
import type { Lab } from "../support/lab.ts";

let lab: Lab;

beforeAll(() => {
  lab = frozenLab().write({
    "evidence/I001/counts.csv": "3\n4\n",
    "evidence/I001/mean.js":
      'const rows = readInput("evidence/I001/counts.csv").trim().split("\\n"); console.log({ mean: rows[0] / 2 + rows[1] / 2, id: "0123" })',
  });
});

const record = (anchors) => `---
kind: shift # a comment
agent: ada/codex
idea: I001
role: R4
handoff: { done: a, found: b, next: c }
findings:
${anchors.map((anchor) => `  - severity: FATAL\n    summary: A fault\n    anchor: ${anchor}\n`).join("")}---
The body.
`;
const RUN = "code: evidence/I001/mean.js, inputs: [evidence/I001/counts.csv]";

test("replay runs a script in scratch/, and says that one with no inputs holds in a thread", () => {
  lab.write({ "../scratch/try.js": "console.log(JSON.stringify({ n: 6 * 7 }));\n" });
  expect(lab.ok("replay", "scratch/try.js")).toMatch(/n: 42.*first move it.*It holds in a thread/s);
});

test("replay tries a file of code, and prints the anchor for it", () => {
  expect(lab.json("replay", "evidence/I001/mean.js", "--input", "evidence/I001/counts.csv").anchors).toMatchObject([
    { anchor: { expect: { mean: 3.5, id: "0123" } }, fault: null },
  ]);
  expect(lab.run("replay", "evidence/I001/mean.js")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("is not one of the anchor's inputs"),
  });
});

test("replay says where an anchor is malformed, and leaves the record alone", () => {
  const text = record(["{ kind: recompute, code: evidence/I001/mean.js, inptus: [] }"]);
  expect(lab.write({ "inbox/a.md": text }).run("replay", "ledger/inbox/a.md")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/inbox\/a.md:10.*inptus/),
  });
  expect(lab.read("inbox/a.md")).toBe(text);
});

test("replay fills in what a record's anchors expect, keeps its comments, and the record then lands", () => {
  const anchors = [
    `{ kind: recompute, ${RUN} }`,
    `{ kind: Rerun, ${RUN} }`,
    `{ kind: power, ${RUN}, expect: { mean: 0 }, needs: { fact: mean, atLeast: 4 } }`,
  ];
  lab.write({ "inbox/a.md": record(anchors).replaceAll("\n", "\r\n") }).ok("replay", "ledger/inbox/a.md");
  expect(lab.read("inbox/a.md")).toMatch(/# a comment.*The body\.\n$/s);
  expect(lab.land({}).diagnostics).toEqual([]);
  expect(lab.json("show", "S003").anchors.map(({ anchor }) => anchor.expect)).toEqual([
    { id: "0123", mean: 3.5 },
    undefined,
    { mean: 3.5 },
  ]);

  const filed = lab.read("ideas/I001/shifts/S003.md");
  expect(lab.ok("replay", "ideas/I001/shifts/S003.md").match(/: holds/g)).toHaveLength(3);
  expect(lab.read("ideas/I001/shifts/S003.md")).toBe(filed);
});

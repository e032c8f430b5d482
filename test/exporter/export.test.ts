import { fileURLToPath } from "node:url";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { idea, Lab, scratch } from "../support/lab.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

test("with no pandoc, Markdown has its numbers filled in and its appendix, and other formats say what to install", () => {
  const example = new Lab(ROOT);
  example.env.PATH = scratch();
  const text = example.ok("export", "i1", "--appendix");
  const { days } = example.json("show", "I001").anchors.findLast(({ got }) => got?.days).got;
  expect(text).toContain(`| At least 60 | ${days} |`);
  expect(text).not.toContain("{{");
  expect(text).toContain(example.read("log/checkpoint").split("\n")[2]);
  expect(text).toContain("replayed");
  expect(example.run("export", "I001", "--out", `${scratch()}/a.docx`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Install pandoc"),
  });
  expect(example.run("export", "I002")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("I002 has no draft"),
  });
});

test("the matrix and the shifts go to CSV, where a title stays text", () => {
  const example = new Lab(ROOT);
  const shifts = parse(example.ok("export", "shifts"), { columns: true });
  expect(shifts).toHaveLength(example.json("status").metrics.shifts);
  expect(shifts.find(({ idea, role }) => idea === "I002" && role === "R5")).toMatchObject({
    scripted: "false",
    replayed: "true",
    outcome: expect.stringContaining("seed → killed"),
  });
  expect(parse(example.ok("export", "matrix"), { columns: true })[0]).toMatchObject({
    idea: "I001",
    soundness: "passed",
    R5: "2",
  });

  const lab = Lab.init();
  lab.land({ "inbox/a.md": idea('=HYPERLINK("x"), 1') });
  expect(parse(lab.ok("export", "matrix"), { columns: true })[0].title).toBe(`'=HYPERLINK("x"), 1`);
});

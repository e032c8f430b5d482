// However work is cut into commits, the same things land.
import { cpSync, rmSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { idea, Lab, record, results, shift } from "../support/lab.ts";

let prepared: Lab;
beforeAll(() => {
  prepared = Lab.init();
  const person = (name) => record({ kind: "person", name, email: `${name}@example.org` });
  prepared.land({ "people/bo.md": person("bo"), "people/cy.md": person("cy"), "inbox/a.md": idea("A") });
});

function copy() {
  const lab = new Lab(undefined, prepared.home);
  cpSync(prepared.dir, lab.dir, { recursive: true });
  return lab;
}

const edit = (lab: Lab, path: string, text: string | null) =>
  text === null ? rmSync(lab.path(path)) : lab.write({ [path]: text });
const landedIn = (lab: Lab) =>
  lab.entries().flatMap(({ kind, id, files }) => (kind === "submission" ? [] : { kind, id, files }));

test("the same final tree lands the same, whatever its commits and however they were merged", () => {
  /** Each file's versions, of which the last counts. */
  const versions = {
    "inbox/b.md": [idea("Typo"), idea("Mended")],
    "inbox/c.md": [idea("Second thoughts"), null],
    "inbox/d.md": [shift("ada/claude", "I001", "R2", { handoff: {} }), shift("ada/claude", "I001", "R2")],
    "ideas/I001/idea.md": [
      `${prepared.read("ideas/I001/idea.md")}So.\n`,
      `${prepared.read("ideas/I001/idea.md")}Thus.\n`,
    ],
    "evidence/I001/n.csv": ["1\n", "2\n"],
  };
  const whole = copy();
  whole.land(Object.fromEntries(Object.entries(versions).flatMap(([path, [, last]]) => (last ? [[path, last]] : []))));
  expect(whole.titles()).toEqual(["A", "Mended"]);

  const paths = Object.keys(versions).flatMap((path) => [path, path]);
  const ways = {
    "on the branch": () => {},
    "fast-forward": (lab) => lab.git("merge", "--quiet", "--ff-only", "work"),
    merge: (lab) => lab.git("merge", "--quiet", "--no-ff", "--no-edit", "work"),
    rebase: (lab) => [lab.write({ "../other.txt": "x" }).commit("Other"), lab.git("cherry-pick", "main..work")],
    squash: (lab) => [lab.git("merge", "--squash", "work"), lab.commit("Squashed")],
  };
  for (const [way, merge] of Object.entries(ways)) {
    const cutUp = fc.property(
      fc.shuffledSubarray(paths, { minLength: paths.length }),
      fc.array(fc.boolean(), { minLength: paths.length, maxLength: paths.length }),
      (order, cuts) => {
        const lab = copy();
        const isDirect = way === "on the branch";
        if (!isDirect) lab.git("switch", "--quiet", "--create", "work");
        for (const [index, path] of order.entries()) {
          edit(lab, path, versions[path][Number(order.indexOf(path) < index)]);
          // On the ledger's own branch, the last edits may stay uncommitted.
          if ((cuts[index] || (!isDirect && index === order.length - 1)) && lab.git("status", "--short"))
            lab.commit("Work");
        }
        if (!isDirect) lab.git("switch", "--quiet", "main");
        merge(lab);
        lab.ok("reduce");
        expect([landedIn(lab), lab.git("status", "--short")]).toEqual([landedIn(whole), ""]);
      },
    );
    fc.assert(cutUp, { seed: 17, numRuns: way === "on the branch" ? 6 : 2, endOnFailure: true });
  }
});

test("an owner's mend lands as its author's record, and anybody else's does not", () => {
  const lab = copy();
  lab.write({ "inbox/b.md": idea("Typo", "bo"), "inbox/c.md": idea("Mine", "bo") }).commit("Ideas", "bo@example.org");
  lab.write({ "inbox/b.md": idea("Mended", "bo") }).commit("Mend");
  lab.write({ "inbox/c.md": idea("Twisted", "bo") }).commit("Twist", "cy@example.org");
  expect([results(lab.json("reduce")), lab.titles()]).toEqual([
    ["landed I002", "refused"],
    ["A", "Mended"],
  ]);
});

test("an unfinished file on disk does not hold back what is committed", () => {
  const lab = copy();
  lab.write({ "inbox/b.md": idea("B") }).commit("Idea");
  lab.write({ "inbox/c.md": "Half" });
  expect([results(lab.json("reduce")), lab.read("inbox/c.md")]).toEqual([["landed I002", "refused"], "Half"]);
});

const ARRIVALS = {
  merged: (lab) => lab.git("merge", "--quiet", "--no-edit", "work"),
  picked: (lab) => lab.git("cherry-pick", "main..work"),
};

function arrived(way: string, author = "ada") {
  const lab = copy();
  lab.git("switch", "--quiet", "--create", "work");
  lab.write({ "inbox/b.md": idea("Frist", author), "inbox/c.md": idea("Other", author) });
  lab.commit("Ideas", `${author}@example.org`);
  lab.git("switch", "--quiet", "main");
  lab.write({ "../other.txt": "x" }).commit("Other");
  ARRIVALS[way](lab);
  return lab;
}

test.each([
  ["merged", "ada"],
  ["picked", "ada"],
  ["merged", "bo"],
])("a record that was %s from %s and then mended on disk lands once, beside new work", (way, author) => {
  const lab = arrived(way, author);
  lab.write({ "inbox/b.md": idea("First", author), "inbox/d.md": idea("New") });
  const foreseen = results(lab.json("check"));
  expect([results(lab.json("reduce")), foreseen.length]).toEqual([["landed I002 I003", "landed I004"], 2]);
  expect([lab.titles(), lab.git("status", "--short")]).toEqual([["A", "First", "Other", "New"], ""]);
});

test("a removal or a broken mend on disk gives up an owner's own merged record, and nobody else's", () => {
  const titlesAfter = (author, text) => {
    const lab = arrived("merged", author);
    edit(lab, "inbox/b.md", text);
    lab.run("reduce");
    if (text) expect(lab.read("inbox/b.md")).toBe(text);
    return lab.titles().join();
  };
  expect([titlesAfter("ada", null), titlesAfter("ada", "Half")]).toEqual(["A,Other", "A"]);
  expect([titlesAfter("bo", null), titlesAfter("bo", "Half")]).toEqual(["A,Frist,Other", "A,Frist,Other"]);
});

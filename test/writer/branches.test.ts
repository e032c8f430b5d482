import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { idea, Lab, record, results, scratch, shift } from "../support/lab.ts";

const rules = ({ diagnostics }) => diagnostics.map(({ rule }) => rule);

describe("reducing branches", () => {
  it.each([
    ["one", "two"],
    ["two", "one"],
  ])("lands two clones' ideas and shifts under distinct ids: %s, then %s", (first, second) => {
    const lab = Lab.init();
    for (const name of ["one", "two"]) {
      const clone = lab.clone({ home: scratch() });
      clone.branch(name, {
        "inbox/idea.md": idea(name),
        "inbox/shift.md": shift("ada/claude", "idea.md", "M0"),
        [`evidence/${name}.csv`]: name,
      });
      lab.git("fetch", "--quiet", clone.dir, `${name}:${name}`);
    }
    expect(results(lab.json("reduce", first, second))).toEqual(["landed I001 S001", "landed I002 S002"]);
    expect(lab.titles()).toEqual([first, second]);
    expect(lab.read("ideas/I002/shifts/S002.md")).toContain("idea: I002");
    expect(lab.git("branch", "--no-merged")).toBe("");
    expect(lab.git("status", "--short")).toBe("");
    for (const commit of ["HEAD", "HEAD~1"]) {
      lab.git("switch", "--quiet", "--detach", commit);
      expect(lab.run("verify").status).toBe(0);
    }
  });

  it("lands the same content once, however it comes again", () => {
    const lab = Lab.init();
    lab.branch("a", { "inbox/a.md": idea("A") });
    lab.branch("again", { "inbox/renamed.md": idea("A").replaceAll("\n", "\r\n") });
    lab.ok("reduce", "a");
    expect(lab.json("reduce", "a", "again").submissions).toMatchObject([
      { repeat: true },
      { repeat: true, ids: ["I001"] },
    ]);
    expect(lab.titles()).toEqual(["A"]);
  });

  it("tells apart an empty commit, a branch named twice, and one that a branch before it has brought", () => {
    const lab = Lab.init();
    lab.git("branch", "empty", lab.git("commit-tree", "-p", "main", "-m", "Nothing", "main^{tree}"));
    lab.branch("lone", { "inbox/lone.md": idea("Lone") });
    lab.git("switch", "--quiet", lab.branch("under", { "inbox/under.md": idea("Under") }));
    lab.branch("over", { "inbox/over.md": idea("Over") });
    lab.git("switch", "--quiet", "main");
    const reply = lab.json("reduce", "empty", "lone", "lone", "over", "under");
    expect(results(reply)).toEqual(["landed I001", "landed", "landed I002 I003", "landed"]);
    expect(reply.notices).toEqual([expect.stringContaining("empty changes nothing")]);
  });

  it("takes from a stacked branch only what it adds", () => {
    const lab = Lab.init();
    lab.git("switch", "--quiet", lab.branch("a", { "inbox/a.md": idea("A") }));
    lab.branch("b", { "inbox/b.md": idea("B") });
    lab.git("switch", "--quiet", "main");
    expect(results(lab.json("reduce", "a", "b"))).toEqual(["landed I001", "landed I002"]);
  });

  it("gives an owner's rights only when asked, and does not overwrite a file that has changed since", () => {
    const lab = Lab.init();
    for (const name of ["a", "b"]) lab.branch(name, { "coverage.md": `${name}\n` });
    lab.branch("bo", { "people/bo.md": record({ kind: "person", name: "Bo" }) });
    expect(results(lab.json("reduce", "a", "bo"))).toEqual(["refused", "waiting"]);
    const { submissions } = lab.json("reduce", "a", "b", "bo", "--as-owner");
    expect(submissions.map(rules)).toEqual([[], ["stale"], []]);
    expect(lab.read("coverage.md")).toBe("a\n");
  });

  it("holds a branch back while the checkout has an edit of the same file, and lands nothing of the working tree", () => {
    const lab = Lab.init();
    lab.branch("a", { "coverage.md": "theirs\n" });
    lab.branch("b", { "inbox/b.md": idea("B") });
    lab.write({ "coverage.md": "mine\n", "inbox/b.md": idea("Mine") });
    expect(lab.json("reduce", "a", "b", "--as-owner").submissions.map(rules)).toEqual([["dirty-checkout"], []]);
    expect([lab.read("coverage.md"), lab.read("inbox/b.md")]).toEqual(["mine\n", idea("Mine")]);
    expect(lab.titles()).toEqual(["B"]);
  });

  it("refuses changes outside ledger/ and a history past the limits, and leaves a branch of code alone", () => {
    const lab = Lab.init();
    lab.land({ "ledger.yaml": `${lab.read("ledger.yaml")}limits: { evidenceMiB: 1 }\n` });
    lab.branch("code", { "../tool.js": "1" });
    lab.branch("mixed", { "../tool.js": "1", "inbox/a.md": idea("A") });
    lab.git("switch", "--quiet", lab.branch("heavy", { "evidence/big.bin": new Uint8Array(2 ** 20 + 1) }));
    rmSync(lab.path("evidence/big.bin"));
    lab.write({ "inbox/a.md": idea("A") }).commit("Take the big file out");
    lab.git("switch", "--quiet", "main");
    const { submissions, notices } = lab.json("reduce", "code", "mixed", "heavy");
    expect(submissions.map(rules)).toEqual([["write-set"], ["limit"]]);
    expect(notices).toEqual([expect.stringContaining("code changes nothing under ledger/")]);
    expect(lab.run("reduce", "nowhere").status).toBe(2);
  });
});

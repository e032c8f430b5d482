import { cpSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { idea, Lab, record, results } from "../support/lab.ts";

function withBo() {
  const lab = Lab.init();
  lab.land({
    "people/bo.md": record({ kind: "person", name: "Bo", email: "bo@example.org" }),
    "inbox/a.md": idea("A"),
  });
  return lab;
}

function expectIntact(lab: Lab) {
  expect(lab.run("verify").output).toContain("The ledger verifies");
  expect(lab.git("status", "--short")).toBe("");
  expect(lab.clone().json("check").submissions).toEqual([]);
}

describe("commits made directly on the ledger's branch", () => {
  it("are judged as their authors' work, and reverted with reasons if they cannot land", () => {
    const lab = withBo();
    lab.land({ "people/cy.md": record({ kind: "person", name: "Cy", email: "cy@example.org" }) });
    lab.write({ "inbox/b.md": idea("B", "bo"), "../code.js": "kept" }).commit("Own idea", "BO@example.org");
    const forged = lab.write({ "inbox/c.md": idea("C", "ada") }).commit("In another's name", "cy@example.org");
    lab.write({ "inbox/d.md": idea("D", "bo") }).commit("A stranger", "who@example.org");
    lab.write({ "coverage.md": "one\n" }).commit("An owner's edit");
    lab.write({ "coverage.md": "two\n" }).commit("And another");
    lab.write({ "coverage.md": "three\n" });
    const expected = ["landed I002", "refused", "refused", "landed"];
    expect(results(lab.json("check"))).toEqual(expected);
    expect(results(lab.json("reduce"))).toEqual(expected);
    expect(lab.git("log", "--format=%B", `--grep=${forged}`)).toMatch(/inbox\/c\.md:3: .*not-your-agent/);
    expect([lab.titles(), lab.read("../code.js"), lab.read("coverage.md")]).toEqual([["A", "B"], "kept", "three\n"]);
    expectIntact(lab);
    lab.git("switch", "--quiet", "--detach", "HEAD~3");
    expect(lab.run("verify").status).toBe(0);
  });

  it("judges a merge as the work of the merged head's author", () => {
    const lab = withBo();
    lab.git("switch", "--quiet", "--create", "pull");
    lab.write({ "ledger.yaml": `${lab.read("ledger.yaml")}membership: open\n` }).commit("Open up", "bo@example.org");
    lab.git("switch", "--quiet", "main");
    lab.git("merge", "--quiet", "--no-ff", "--no-edit", "pull");
    expect(results(lab.json("reduce"))).toEqual(["refused"]);
    expect(lab.read("ledger.yaml")).not.toMatch(/^membership/m);
    expectIntact(lab);
  });

  it.each<[string, (lab: Lab) => unknown]>([
    ["an edited log", (lab) => lab.write({ "log/000000.jsonl": lab.read("log/000000.jsonl").replace('"A"', '"Z"') })],
    ["a reverted landing", (lab) => lab.git("revert", "--no-commit", "HEAD")],
    ["an edited view", (lab) => lab.write({ "README.md": "All is ready\n" })],
    ["a removed log", (lab) => rmSync(lab.path("log"), { recursive: true })],
    ["a removed ledger", (lab) => rmSync(lab.path(""), { recursive: true })],
    [
      "a longer log under another key",
      (lab) => {
        const other = withBo();
        other.land({ "inbox/b.md": idea("B") });
        cpSync(other.path(""), lab.path(""), { recursive: true });
      },
    ],
  ])("undoes %s, with no memory of the last run", (_, harm) => {
    const lab = withBo();
    const tree = lab.git("rev-parse", "HEAD:ledger");
    harm(lab);
    lab.commit("Harm");
    rmSync(lab.path("../.git/gatebook"), { recursive: true });
    expect(results(lab.json("reduce"))).toEqual(["refused"]);
    expect(lab.git("rev-parse", "HEAD:ledger")).toBe(tree);
    expect(lab.git("status", "--short")).toBe("");
  });

  it("judges what was amended into a reducer's commit, and never signs on an amended log", () => {
    const lab = withBo();
    const amend = (files) => {
      lab.write(files).git("add", "--all");
      lab.git("commit", "--quiet", "--amend", "--no-edit");
    };
    amend({ "inbox/b.md": idea("B") });
    expect(results(lab.json("reduce"))).toEqual(["landed I002"]);
    lab.land({ "evidence/a.csv": "1\n" });
    amend({ "evidence/a.csv": "2\n" });
    expect(results(lab.json("reduce"))).toEqual(["refused"]);
    expectIntact(lab);

    lab.land({ "inbox/c.md": idea("C") });
    amend({ "log/000000.jsonl": lab.read("log/000000.jsonl").replace('"C"', '"Z"') });
    expect(lab.write({ "inbox/d.md": idea("D") }).json("reduce").error.rule).toBe("damaged-log");
  });

  it("carries on in another repository into which ledger/ was copied by one commit", () => {
    const lab = withBo();
    const copy = new Lab(undefined, lab.home);
    copy.git("init", "--quiet", "--initial-branch=main");
    cpSync(lab.path(""), copy.path(""), { recursive: true });
    copy.write({ "inbox/b.md": idea("B") }).commit("Bring the ledger in");
    expect(results(copy.write({ "inbox/c.md": idea("C") }).json("reduce"))).toEqual(["landed I002", "landed I003"]);
    expectIntact(copy);
  });

  it("keeps a file that is being mended when its broken commit is reverted", () => {
    const lab = withBo();
    lab.write({ "inbox/b.md": "no front matter" }).commit("Broken");
    lab.write({ "inbox/b.md": "still none" });
    expect(results(lab.json("reduce"))).toEqual(["refused", "refused"]);
    expect(lab.read("inbox/b.md")).toBe("still none");
    expect(lab.land({ "inbox/b.md": idea("B") }).ids).toEqual(["I002"]);
  });
});

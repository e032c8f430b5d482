// Resets, moves and .gitignore.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { idea, Lab, record, results } from "../support/lab.ts";

/** Runs the nth git command that a mend gives. */
const follow = (lab: Lab, mend: string, nth = 0) => lab.git(...mend.match(/(?<=`git )[^`]+/g)[nth].split(" "));

describe.each(["--hard", "--mixed", "--soft"])("after `git reset %s` of a landing", (mode) => {
  function rewound() {
    const lab = Lab.init();
    lab.land({ "inbox/a.md": idea("A") });
    lab.git("reset", "--quiet", mode, "HEAD~1");
    const { error } = lab.json("reduce");
    expect(error.rule).toBe("rewound");
    return { lab, mend: error.mend };
  }

  test("nothing is signed, and the command that it gives restores the log", () => {
    const { lab, mend } = rewound();
    expect(lab.json("check").notices).toEqual([expect.stringContaining("would stop")]);
    follow(lab, mend);
    expect([lab.land({ "inbox/b.md": idea("B") }).ids, lab.titles()]).toEqual([["I002"], ["A", "B"]]);
  });

  test("it forks only on purpose", () => {
    const { lab, mend } = rewound();
    if (mode !== "--hard") follow(lab, mend, 1);
    lab.write({ "inbox/b.md": idea("B") }).ok("reduce", "--fork");
    expect([lab.land({ "inbox/c.md": idea("C") }).ids, lab.titles(), lab.json("verify").ok]).toEqual([
      ["I002"],
      ["B", "C"],
      true,
    ]);
  });
});

test("a forced push that drops a landing is noticed too, and own commits since a reset are kept", () => {
  const lab = Lab.init();
  lab.publish();
  lab.land({ "inbox/a.md": idea("A") });
  lab.git("reset", "--quiet", "--hard", "HEAD~1");
  lab.git("push", "--quiet", "--force");
  lab.write({ "inbox/b.md": idea("B") }).commit("Later");
  follow(lab, lab.json("reduce").error.mend);
  expect([results(lab.json("reduce")), lab.titles()]).toEqual([["landed I002"], ["A", "B"]]);
});

test("a ledger that is moved to a subfolder goes on there, and none is made at the top", () => {
  const top = Lab.init();
  top.land({ "inbox/a.md": idea("A") });
  const upstream = top.publish();
  const behind = top.clone({ from: upstream });
  mkdirSync(join(top.dir, "my research"));
  top.git("mv", "ledger", "my research/");
  expect(top.json("reduce").error.rule).toBe("moved");
  top.write({ "../notes.txt": "Mine" }).commit("Move");
  const lab = new Lab(join(top.dir, "my research"), top.home);
  expect(lab.land({ "inbox/b.md": idea("B") }).ids).toEqual(["I002"]);
  lab.write({ "inbox/c.md": idea("C") });
  expect(results(top.json("reduce"))).toEqual(["landed I003"]);
  lab.write({ "inbox/d.md": idea("D") }).commit("Direct");
  lab.branch("sound", { "inbox/e.md": idea("E") });
  lab.branch("wide", { "inbox/f.md": idea("F"), "../../code.js": "" });
  expect(results(lab.json("reduce", "sound", "wide"))).toEqual(["landed I004", "landed I005", "refused"]);
  expect([existsSync(top.path("")), top.git("status", "--short"), top.json("verify").ok]).toEqual([false, "", true]);
  expect(top.json("workflows").written.every((path) => existsSync(join(top.dir, path)))).toBe(true);

  expect(behind.write({ "inbox/g.md": idea("G") }).json("reduce").error).toMatchObject({
    rule: "moved",
    mend: expect.stringContaining("git pull"),
  });
  expect(top.clone({ from: upstream }).json("status").ideas).toHaveLength(5);
});

test("with ledger/ in .gitignore, new files land all the same, and litter does not", () => {
  const lab = Lab.init();
  lab.write({ "../.gitignore": "ledger/\n" }).commit("Ignore");
  const person = record({ kind: "person", name: "Bo" });
  expect(
    lab.land({ "inbox/a.md": idea("A"), "people/bo.md": person, "evidence/a.csv": "1\n", "inbox/.DS_Store": "" }).ids,
  ).toEqual(["I001"]);
  expect([lab.has("inbox/a.md"), lab.git("ls-files", "ledger/evidence"), lab.ok("reduce")]).toEqual([
    false,
    "ledger/evidence/a.csv",
    "Nothing to land.\n",
  ]);
});

test("it never says that there is nothing to land while the inbox holds a record", () => {
  const lab = Lab.init();
  lab.branch("other", { "../code.js": "" });
  lab.land({ ".gitignore": `${lab.read(".gitignore")}inbox/*.md\n` });
  lab.write({ "inbox/a.md": idea("A") });
  for (const args of [["reduce"], ["check"], ["reduce", "other"]]) {
    expect(lab.ok(...args)).toContain("holds a.md");
    expect(lab.ok(...args)).not.toContain("Nothing to land");
  }
});

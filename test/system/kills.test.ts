import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { idea, Lab, scratch } from "../support/lab.ts";

const GIT = spawnSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).stdout?.trim();

/** Reduces with a `git` on the PATH that runs `script` in place of one subcommand, and then kills its reducer. */
function killAt(lab: Lab, subcommand: string, script: string) {
  const bin = scratch();
  const lines = [
    "#!/bin/sh",
    `case " $* " in *" ${subcommand} "*) ${script}; kill -9 $PPID; exit 1;; esac`,
    `exec "${GIT}" "$@"`,
  ];
  writeFileSync(join(bin, "git"), lines.join("\n"), { mode: 0o755 });
  const path = lab.env.PATH;
  lab.env.PATH = `${bin}:${path}`;
  const { status } = lab.run("reduce");
  lab.env.PATH = path;
  expect(status).toBeNull();
}

const RUN = `"${GIT}" "$@"`;
const CUT_SHORT =
  "head -c 99 ledger/log/000000.jsonl > .git/cut; mv .git/cut ledger/log/000000.jsonl; rm ledger/README.md";
const STEPS = [
  ["after fast-import", "fast-import", RUN],
  ["inside update-ref", "update-ref", ": > .git/refs/heads/main.lock; : > .git/HEAD.lock"],
  ["after update-ref", "update-ref", RUN],
  ["inside update-index", "update-index", ": > .git/index.lock"],
  ["after update-index", "update-index", RUN],
  ["inside checkout-index", "checkout-index", `${RUN}; ${CUT_SHORT}`],
  ["after checkout-index", "checkout-index", RUN],
];
const UPSTREAM_STEPS = [
  ["inside fetch", "fetch", ": > .git/refs/remotes/origin/main.lock"],
  ["before push", "push", ":"],
  ["after push", "push", RUN],
  ["after update-ref", "update-ref", RUN],
];

const ready = () =>
  Lab.init().write({ "inbox/a.md": idea("A"), "evidence/a.csv": "1\n", "coverage.md": "Searched\r\n" });

function expectHealed(lab: Lab) {
  lab.write({ "inbox/b.md": idea("B") }).ok("reduce");
  expect(lab.titles()).toEqual(["A", "B"]);
  expect(lab.git("status", "--short")).toBe("");
  expect(lab.run("verify").output).toContain("The ledger verifies");
}

describe.skipIf(process.platform === "win32")("a reducer that is killed", () => {
  it.each(STEPS)("%s needs no help, and lands everything once", (_, subcommand, script) => {
    const lab = ready();
    killAt(lab, subcommand, script);
    expectHealed(lab);
  });

  it.each(UPSTREAM_STEPS)("%s, with an upstream, does the same", (_, subcommand, script) => {
    const lab = ready();
    lab.publish();
    killAt(lab, subcommand, script);
    expectHealed(lab);
    expect(lab.git("rev-parse", "origin/main")).toBe(lab.git("rev-parse", "main"));
  });

  it("keeps an edit that was made before the next run", () => {
    const lab = ready();
    killAt(lab, "update-ref", RUN);
    lab.write({ "inbox/a.md": "half a thought" }).run("reduce");
    expect([lab.titles(), lab.read("inbox/a.md")]).toEqual([["A"], "half a thought"]);
  });
});

it("reducers in one repository take turns", async () => {
  const lab = ready();
  const runs = await Promise.all([1, 2, 3].map(() => lab.start("reduce")));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
  expectHealed(lab);
});

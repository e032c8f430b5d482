// `.ci/install-both-ways <folder>` makes the two read-only installs, and GATEBOOK_INSTALLS names that folder.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { scratch } from "../support/lab.ts";

const NOBODY = 65534;
const installs = process.env.GATEBOOK_INSTALLS;

test.for([
  ["npm pack", "tarball/bin/gatebook"],
  ["a git URL", "git/node_modules/.bin/gatebook"],
])("installed from %s, read-only and not as root, it does the main job", { timeout: 300_000 }, ([, bin], context) => {
  const { expect, skip } = context;
  if (!installs) skip("GATEBOOK_INSTALLS is not set: see .ci/run");
  const home = scratch();
  chmodSync(home, 0o777);
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home }, encoding: "utf8", ...user } as const;
  const gatebook = (...args: string[]) => execFileSync(join(installs, bin), args, options);
  expect(() => execFileSync("touch", [join(installs, "probe")], { ...options, stdio: "pipe" })).toThrow(/denied/);

  gatebook("example", "--no-serve", "--out", "example");
  gatebook("-C", "example/lab", "site", "--out", join(home, "site"));
  expect(readFileSync(join(home, "site/ideas/I001/index.html"), "utf8")).toContain("proposal-ready");

  execFileSync("mkdir", ["own"], options);
  gatebook("-C", "own", "init", "--owner", "ada");
  const archived = execFileSync("tar", ["-tzf", "own/.github/gatebook/gatebook.tar.gz"], options).split("\n");
  expect(archived).toEqual(expect.arrayContaining(["package-lock.json", "dist/bin/gatebook.js"]));
});

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { attack, frozenLab } from "../support/frozen.ts";
import { CLI } from "../support/lab.ts";

test("slow work says what it is doing on a terminal, takes the line back, and tells a pipe nothing", () => {
  const lab = frozenLab();
  lab.write({
    "evidence/counts.csv": "7",
    "evidence/read.js": 'console.log({ n: Number(readInput("evidence/counts.csv")) })',
    "inbox/a.md": attack({
      kind: "recompute",
      code: "evidence/read.js",
      inputs: ["evidence/counts.csv"],
      expect: { n: 7 },
    }),
  });
  const options = { cwd: lab.dir, env: lab.env, encoding: "utf8" } as const;
  const screen = execFileSync("script", ["-qec", `"${process.execPath}" "${CLI}" check`, "/dev/null"], options);
  expect(screen).toContain("Replaying an anchor… \r\x1b[Kworking tree: would land");
  expect(lab.run("check")).toMatchObject({ status: 0, stderr: "" });
});

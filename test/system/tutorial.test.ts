import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, Lab, scratch } from "../support/lab.ts";

test("the tutorial's commands go from a folder of notes to a PDF", () => {
  const [{ dir, env }, bin] = [new Lab(), scratch()];
  writeFileSync(join(bin, "gatebook"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  const page = readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
  const script = [...page.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, commands]) => commands).join("\n");
  const { status, stdout, stderr } = spawnSync("bash", ["--norc", "-euc", script], {
    cwd: dir,
    env: { ...env, PATH: `${bin}:${env.PATH}` },
    encoding: "utf8",
  });
  expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: "" });
  expect(stdout).toContain("1 proposal-ready of 1 idea");
  expect(String(execFileSync("pdftotext", [join(dir, "proposal.pdf"), "-"]))).toMatch(
    /three flares is 0\.99\..*mean of 7\.2 days/s,
  );
});

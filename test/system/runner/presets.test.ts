// The agent CLIs here are stand-ins: shell scripts under their names. real-clis.test.ts runs the real ones.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launchOf } from "../../../tools/engines/launch.ts";
import { findProgram } from "../../../tools/system/programs.ts";
import { idea, Lab, scratch } from "../../support/lab.ts";

/** A lab whose PATH holds git and these scripts, and so none of this machine's own agent CLIs. */
function labWith(scripts: Record<string, string>) {
  const lab = new Lab();
  const bin = join(scratch(), "bin");
  mkdirSync(bin);
  for (const name of ["git", "cat", "sleep", "ps"]) {
    const program = findProgram(name);
    if (program) symlinkSync(program, join(bin, name));
  }
  for (const [name, text] of Object.entries(scripts))
    writeFileSync(join(bin, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  lab.env.PATH = bin;
  return lab;
}

/** JavaScript's, and Python's with no bubblewrap on the PATH. */
const OWN_SANDBOXES = ["sandbox ok", "sandbox warning"];

const levels = (lab: Lab) =>
  lab.json("doctor", "--offline").checks.map(({ topic, level }: Record<string, string>) => `${topic} ${level}`);

test("hermes gets its pack and leave to run code, and its usage limit is known for one", () => {
  const heard = join(scratch(), "heard");
  const lab = labWith({ hermes: `{ printf '%s\\n' "$@"; cat; } > ${heard}; echo 'HTTP 429'; exit 2` });
  lab.ok("init", "--owner", "ada", "--engine", "hermes:some");
  lab.land({ "inbox/seed.md": idea("Seed") });
  expect(lab.json("run", "--only", "I1").cells).toMatchObject([{ outcome: "rate-limit" }]);
  expect(readFileSync(heard, "utf8")).toMatch(/^--yolo$.*^# M0 \(data packet\) on I001/ms);
});

test("doctor names the programs that Claude Code's sandbox lacks", () => {
  const lab = labWith({ claude: "exit 1" });
  lab.ok("init", "--owner", "ada", "--engine", "claude");
  expect(lab.run("doctor", "--offline").stdout).toContain("ada/claude does not start. It needs bwrap and socat.");
});

test("init offers what is on the PATH and enables none of it, and doctor says what is missing", () => {
  const lab = labWith({ codex: "exit 1" });
  expect(lab.ok("init", "--owner", "ada")).toContain("- { agent: ada/codex, preset: codex }");
  expect(levels(lab)).toEqual(["key ok", "engines missing", "families missing", ...OWN_SANDBOXES]);
  expect(lab.run("run")).toMatchObject({ status: 1, stderr: expect.stringContaining("[no-engine]") });
  lab.env.XDG_CONFIG_HOME = scratch();
  expect(lab.run("doctor", "--offline")).toMatchObject({ status: 1, stdout: expect.stringMatching(/^missing +key/) });
});

test("an engine that this machine lacks is named, and left out without a rest", () => {
  const lab = labWith({ codex: "exit 1", opencode: "exit 1" });
  expect(lab.run("init", "--owner", "ada", "--engine", "opencode").stderr).toContain("--engine opencode:<family>");
  lab.ok("init", "--owner", "ada", ...["claude", "codex", "opencode:mistral"].flatMap((name) => ["--engine", name]));
  // Codex's does not start, and opencode has none.
  const sandboxes = ["sandbox missing", "sandbox warning"];
  const engines = ["engines missing", "engines ok", "engines ok"];
  expect(levels(lab)).toEqual(["key ok", ...engines, "families warning", ...OWN_SANDBOXES, ...sandboxes]);
  expect(lab.ok("run")).toContain("ada/claude is left out: this machine has no program claude.");
  expect(Object.keys(JSON.parse(lab.git("show", "refs/gatebook/run:run.json")).rests)).toEqual([
    "ada/codex",
    "ada/opencode",
  ]);
});

test.each([
  ["./agent.sh ./out", ["sh", "-c", "'/my lab'/agent.sh ./out"]],
  ["python3 ./agent.py ./out", ["sh", "-c", "python3 '/my lab'/agent.py ./out"]],
  ["echo hello > ./out", ["sh", "-c", "echo hello > ./out"]],
  [
    ["node", "./agent.js", "./out"],
    ["node", "/my lab/agent.js", "./out"],
  ],
])("only a program or its script is sought in the repository: %s", (command, argv) => {
  expect(launchOf({ agent: "ada/script", command }, "/my lab").argv).toEqual(argv);
});

// The agent CLIs here are stand-ins: shell scripts under their names. No test reaches a provider.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram, launchOf } from "../../../tools/engines/launch.ts";
import { PRESETS } from "../../../tools/engines/presets.ts";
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

const levels = (lab: Lab) =>
  lab.json("doctor").checks.map(({ topic, level }: Record<string, string>) => `${topic} ${level}`);

test.each([
  ["claude", `echo '{"subtype":"success","is_error":true,"api_error_status":429}'`],
  ["codex", `echo '{"type":"error","message":"You’ve hit your usage limit."}'; exit 1`],
  ["gemini", "echo TerminalQuotaError >&2; exit 1"],
  ["opencode", "echo 'ERROR usage limit reached' >&2; sleep 60"],
  ["hermes", "echo 'HTTP 429'; exit 2"],
] as const)("%s gets its flags and its pack, and its usage limit is known for one", (preset, report) => {
  const heard = join(scratch(), "heard");
  const lab = labWith({ [preset]: `{ printf '%s\\n' "$@"; cat; } > ${heard}; ${report}` });
  lab.ok("init", "--owner", "ada", "--engine", `${preset}:some`);
  lab.land({ "inbox/seed.md": idea("Seed") });
  expect(lab.json("run", "--only", "I1").cells).toMatchObject([{ outcome: "rate-limit" }]);
  expect(readFileSync(heard, "utf8")).toContain(`${PRESETS[preset].args.join("\n")}\n# M0 (data packet) on I001`);
});

test("init offers what is on the PATH and enables none of it, and doctor says what is missing", () => {
  const lab = labWith({ codex: "exit 1" });
  expect(lab.ok("init", "--owner", "ada")).toContain("- { agent: ada/codex, preset: codex }");
  expect(levels(lab)).toEqual(["key ok", "engines missing", "families missing", "sandbox ok"]);
  expect(lab.run("run")).toMatchObject({ status: 1, stderr: expect.stringContaining("[no-engine]") });
  lab.env.XDG_CONFIG_HOME = scratch();
  expect(lab.run("doctor")).toMatchObject({ status: 1, stdout: expect.stringMatching(/^missing +key/) });
});

test("an engine that this machine lacks is named, and left out without a rest", () => {
  const lab = labWith({ codex: "exit 1", opencode: "exit 1" });
  expect(lab.run("init", "--owner", "ada", "--engine", "opencode").stderr).toContain("--engine opencode:<family>");
  lab.ok("init", "--owner", "ada", ...["claude", "codex", "opencode:mistral"].flatMap((name) => ["--engine", name]));
  const engines = ["engines missing", "engines ok", "engines ok"];
  expect(levels(lab)).toEqual(["key ok", ...engines, "families warning", "sandbox ok", "sandbox warning"]);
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

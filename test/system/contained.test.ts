// Modules, controls and time, for Python under real bubblewrap.
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { runContained } from "../../tools/sandbox/contained.ts";
import { scratch } from "../support/lab.ts";

// Only code that can never end gets the short wait, so no outcome depends on this machine's speed.
vi.mock("../../tools/sandbox/backstop.ts", async (original) => ({
  ...(await original<object>()),
  backstopSeconds: (_, { code }) => (String(code).includes("signal.pause") ? 0.2 : 600),
}));

const python = { name: "python", command: ["python3"] };
const run = (code, more = {}) =>
  runContained({
    path: "evidence/a.py",
    code: Buffer.from(code),
    inputs: new Map(),
    mounted: new Map(),
    args: [],
    runtime: python,
    limits: { seconds: 1, memoryMiB: 256, outputKiB: 16, processes: 16 },
    ...more,
  });

it("imports a module that lies beside the code", async () => {
  const modules = new Map([["evidence/twice.py", Buffer.from("def of(n): return 2 * n")]]);
  expect(await run("import twice\nprint(twice.of(2))", { modules })).toMatchObject({ output: "4\n" });
});

it("shows a large input and a control's bytes in its place alike", async () => {
  const file = join(scratch(), "cached");
  writeFileSync(file, "12", { mode: 0o400 });
  const code = `import os
s = os.stat("inputs/1")
print(s.st_mtime, s.st_mode, s.st_nlink, s.st_uid, s.st_dev == os.stat(".").st_dev, os.stat("inputs").st_mtime)
print("inputs/1" in open("/proc/self/mountinfo").read())`;
  const [real, control] = await Promise.all([
    run(code, { controlled: true, mounted: new Map([["inputs/1", file]]) }),
    run(code, { controlled: true, inputs: new Map([["inputs/1", Buffer.from("21")]]) }),
  ]);
  expect(real).toMatchObject({ output: expect.stringMatching(/^946684800.0 .* True 946684800.0\nFalse\n$/) });
  expect(control).toEqual(real);
});

it("does not count time in which the code does not run", async () => {
  expect(await run("import time\ntime.sleep(1.5)\nprint(1)")).toMatchObject({ output: "1\n" });
});

it.each([
  ["waits for", "signal.SIG_DFL"],
  ["does not wait for", "signal.SIG_IGN"],
])("counts the CPU time of children that the code %s", async (_, handling) => {
  const code = `import os, signal, time
signal.signal(signal.SIGCHLD, ${handling})
for _ in range(10):
  if not os.fork():
    while time.process_time() < 0.4: pass
    os._exit(0)
  try: os.wait()
  except ChildProcessError: pass`;
  expect(await run(code)).toMatchObject({ ended: "time", counted: "cpu" });
});

it("gives no result when the wall clock alone runs out", async () => {
  await expect(run("import signal\nsignal.pause()")).rejects.toMatchObject({
    code: "no-sandbox",
    message: expect.stringContaining("could not be run to its end"),
  });
});

it("asks a container for its CPU time (a stand-in script: no real engine is run)", async () => {
  const bin = scratch();
  const script = `case $1 in run) echo gatebook-sandbox-started >&2; exec sleep 600;; exec) echo usage_usec 1000001;; esac`;
  writeFileSync(join(bin, "podman"), `#!/bin/sh\n${script}\n`);
  chmodSync(join(bin, "podman"), 0o755);
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await run("", { runtime: { ...python, image: "python" } })).toMatchObject({ ended: "time", counted: "cpu" });
});

// A machine with SELinux and no /proc, imitated by what seems to exist. Scripts stand in for Podman and an old bubblewrap.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { DEFAULT_POLICY } from "../../tools/core/generated/default-policy.ts";
import { endTree, isAlive } from "../../tools/engines/process-tree.ts";
import { runContained } from "../../tools/sandbox/contained.ts";
import { readConfined, writeConfined } from "../../tools/store/confined.ts";
import { scratch } from "../support/scratch.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const existsSync = (path) => path === "/sys/fs/selinux/enforce" || (!/^\/proc\//.test(path) && fs.existsSync(path));
  return { ...fs, existsSync, default: { ...fs, existsSync } };
});

function standIn(name: string, script: string) {
  const bin = scratch();
  chmodSync(bin, 0o755);
  writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", bin + delimiter + process.env.PATH);
}

function run(image?: string) {
  const cached = join(scratch(), "cached");
  writeFileSync(cached, "large\n");
  return runContained({
    path: "evidence/a.txt",
    code: Buffer.from("code\n"),
    inputs: new Map(),
    mounted: new Map([["inputs/1", cached]]),
    args: ["inputs/1"],
    runtime: { name: "cat", command: ["cat"], image },
    limits: DEFAULT_POLICY.sandbox,
  });
}

describe.skipIf(process.platform === "win32")("under SELinux", () => {
  /** Notes the mounts, and starts the container's command in a folder. */
  const podman = (mounts: string, folder: string) => `[ "$1" = run ] || exit 0
    while [ "$1" != image ]; do [ "$1" = --volume ] && echo "$2" >> "${mounts}" && from=\${2%%:*}; shift; done
    shift; cd "${folder}" && exec sh "$@"`;

  test("the one mount is labelled for its container, and holds a copy of a cached input", async () => {
    const mounts = join(scratch(), "mounts");
    standIn("podman", podman(mounts, "$from"));
    expect(await run("image")).toMatchObject({ ended: "printed", output: "code\nlarge\n" });
    expect(readFileSync(mounts, "utf8")).toMatch(/^.*gatebook-sandbox-\w+:\/ledger:ro,Z\n$/);
  });

  test("code that the container cannot read is not blamed, and waits", async () => {
    standIn("podman", podman(join(scratch(), "mounts"), scratch()));
    await expect(run("image")).rejects.toMatchObject({
      problem: { rule: "no-sandbox", message: expect.stringContaining("cannot read evidence/a.txt") },
    });
  });
});

test.runIf(process.platform === "linux")("a bubblewrap that is too old is told which version is needed", async () => {
  standIn("bwrap", 'echo "bwrap: Unknown option --size" >&2; exit 1');
  await expect(run()).rejects.toMatchObject({
    problem: { rule: "no-sandbox", message: expect.stringContaining("needs bubblewrap 0.7 or later") },
  });
});

describe("with no /proc", () => {
  test("an engine is ended with a child that has a process group of its own", async () => {
    const idle = "setTimeout(() => {}, 60000)";
    const parent = `const { pid } = child_process.spawn(process.execPath, ["-e", "${idle}"], { detached: true, stdio: "inherit" });
      console.log(pid); ${idle}`;
    const engine = spawn(process.execPath, ["-e", parent], { detached: true });
    const [child] = await once(engine.stdout, "data");
    expect(isAlive(Number(child))).toBe(true);
    // Both hold the pipe, so it closes only when both have ended.
    const closed = once(engine, "close", { signal: AbortSignal.timeout(40_000) });
    await endTree(engine.pid);
    await closed;
    expect(isAlive(engine.pid)).toBe(false);
  });

  test("a worker's files are read and written, and no link is followed", () => {
    const [root, outside] = [scratch(), scratch()];
    writeFileSync(join(outside, "note"), "private");
    symlinkSync(outside, join(root, "folder"), "junction");
    symlinkSync(join(outside, "note"), join(root, "file"));
    writeConfined(root, "a/b", "own");
    const read = ["a/b", "folder/note", "file"].map((path) => readConfined(root, path)?.toString());
    expect(read).toEqual(["own", undefined, undefined]);
    expect(() => writeConfined(root, "folder/note", "")).toThrow("no folder");
  });
});

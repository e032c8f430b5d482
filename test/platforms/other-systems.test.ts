// What macOS and Windows do differently, imitated here.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_POLICY } from "../../tools/core/generated/default-policy.ts";
import { workerEnvironment } from "../../tools/engines/environment.ts";
import { checkOutput } from "../../tools/publisher/output.ts";
import { putGatebook } from "../../tools/runner/scratch.ts";
import { runEmptyFile } from "../../tools/sandbox/trial.ts";
import { isWithin, pathFrom } from "../../tools/system/paths.ts";
import { findProgram, spawnerOfPrograms } from "../../tools/system/programs.ts";
import { runnerLab } from "../runner/runner-lab.ts";
import { record, scratch } from "../support/lab.ts";

function pretendToBe(platform: string) {
  const real = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: real }));
}

test("a folder is known through a link to it, as /tmp is on macOS", () => {
  const [real, link] = [scratch(), join(scratch(), "link")];
  mkdirSync(join(real, "ledger"));
  symlinkSync(real, link, "junction");
  expect(pathFrom(real, join(link, "ledger/new/a.csv"))).toBe("ledger/new/a.csv");
  expect(pathFrom(link, join(real, "ledger"))).toBe("ledger");
  const places = [real, join(real, "..plan.yaml"), `${real}-2`, dirname(real)];
  expect(places.map((place) => isWithin(link, place))).toEqual([true, true, false, false]);
  expect(() => checkOutput(join(link, "ledger/site"), real)).toThrow("inside the ledger");
});

test("on Windows a program is found by its ending, and a worker gets a gatebook that cmd.exe can start", () => {
  const bin = scratch();
  for (const name of ["claude", "claude.cmd", "docker.exe", "notes"])
    writeFileSync(join(bin, name), "", { mode: 0o755 });
  pretendToBe("win32");
  vi.stubEnv("PATHEXT", ".EXE;.CMD");
  expect(["claude", "docker", "docker.exe", "notes"].map((name) => findProgram(name, bin))).toEqual([
    join(bin, "claude.cmd"),
    join(bin, "docker.exe"),
    join(bin, "docker.exe"),
    undefined,
  ]);
  expect(findProgram("gatebook", putGatebook(scratch()))).toMatch(/gatebook\.cmd$/);
  const host = { PATHEXT: ".EXE", COMSPEC: "cmd.exe", APPDATA: "C:\\Users\\ada\\AppData\\Roaming" };
  expect(workerEnvironment([], host, bin)).toMatchObject(host);
  expect(spawnerOfPrograms()).toHaveProperty("sync");
});

test("every file of this repository can be checked out where case is ignored, and on Windows", () => {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const folders = ["tools", "site", "scripts", "test", "templates", "schemas", "docs", "ledger", "bench"];
  const paths = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((path) => `${folder}/${path.replaceAll("\\", "/")}`),
  );
  expect(new Set(paths.map((path) => path.normalize().toLowerCase())).size).toBe(paths.length);
  expect(paths.filter((path) => /[<>:"|?*]|[. ]$|\/(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(path))).toEqual([]);
});

test("a Mac is not told to install bubblewrap", async () => {
  pretendToBe("darwin");
  await expect(runEmptyFile({ name: "python", command: ["python3"] }, DEFAULT_POLICY.sandbox)).rejects.toThrow(
    /only Linux has.*an image.*JavaScript/,
  );
});

test("where Python has no sandbox, doctor and every kind of pack say so and steer to JavaScript", () => {
  const runtimes = [{ name: "python", command: ["no-such-python"], extensions: ["py"] }];
  const { lab, trace } = runnerLab({ claude: ["work"] }, { more: { runtimes } });
  lab.land({ "inbox/t.md": record({ kind: "thread", agent: "ada", title: "Is it so?" }, "Say.\n") });
  expect(lab.json("doctor", "--offline").checks).toContainEqual(
    expect.objectContaining({
      level: "warning",
      message: expect.stringContaining("Code in python cannot run here"),
      mend: expect.stringContaining("Use JavaScript"),
    }),
  );
  const packs = [lab.ok("pack", "I001"), lab.ok("turn", "T001", "--as", "ada/codex")];
  lab.ok("run", "--only", "I001");
  for (const pack of [...packs, trace("start")[0].pack]) {
    expect(pack).toMatch(/`\.py` or `runtime: python` has no sandbox on this machine.*Write JavaScript/);
    expect(pack).not.toContain("is run by");
  }
});

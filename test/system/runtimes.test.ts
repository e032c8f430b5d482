// Python under real bubblewrap.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { checkAnchors, frozenLab } from "../support/frozen.ts";
import { type Lab, scratch, shift } from "../support/lab.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";

const LOMB_SCARGLE = `import json, sys
import numpy as np

time, rate = np.loadtxt(sys.argv[1], usecols=(0, 3), unpack=True)
days, rate = time / 86400, rate - rate.mean()

def power(period):
    w = 2 * np.pi / period
    phase = w * days - np.arctan2(np.sin(2 * w * days).sum(), np.cos(2 * w * days).sum()) / 2
    return sum((rate @ wave) ** 2 / (wave @ wave) for wave in (np.cos(phase), np.sin(phase)))

print(json.dumps({"days": round(max(1 / np.linspace(1 / 100, 1 / 10, 20000), key=power), 1)}))
`;

describeWithSharedData("the light curve of M51 ULX-7", () => {
  it("has its strongest period at 39.4 days, by numpy, and that moves a gate", () => {
    const lab = frozenLab("sandbox: { seconds: 60 }", {
      "evidence/I001/curve.qdp": readFileSync(sharedData("astronomy/M51_ULX7_lightcurve.qdp")),
    });
    const anchor = { kind: "recompute", code: "evidence/I001/period.py", inputs: ["evidence/I001/curve.qdp"] };
    lab.land({ "inbox/a.md": shift("ada/codex", "I001", "R4") });
    lab.write({
      [anchor.code]: LOMB_SCARGLE,
      "inbox/a.md": shift("ada/gemini", "I001", "R5", { gates: [{ gate: "testability", to: "passed", anchor }] }),
    });
    expect(lab.ok("replay", "ledger/inbox/a.md")).toContain('holds, with expect: {"days":39.4}');
    expect(lab.land({}).news).toContain(
      "testability: open → passed, on anchor S004.1 (recompute: days = 39.4; in python, which is not pinned)",
    );
    expect(lab.json("verify", "--replay")).toMatchObject({ ok: true, replayed: 1 });
  });
});

describe("a Python anchor", () => {
  let lab: Lab;
  beforeAll(() => {
    lab = frozenLab("sandbox: { seconds: 2, memoryMiB: 64, outputKiB: 16, processes: 8 }", {
      "evidence/in.txt": "7",
      "evidence/undeclared.txt": "8",
    });
    lab.env.MODEL_KEY = "a-secret-of-the-test";
    lab.env.GATEBOOK_KEY = readFileSync(lab.keyFiles()[0], "utf8");
  });

  const anchor = { kind: "recompute", code: "evidence/try.py", inputs: ["evidence/in.txt"], expect: { n: 7 } };
  const said = async (code) => (await checkAnchors(lab, [anchor], { "evidence/try.py": code })).said.join();

  it("reaches no server, key, variable or file that it did not declare, and writes only to /tmp", async () => {
    let connections = 0;
    const server = createServer((socket) => socket.end(String(++connections)));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    // Readable by anyone, so that only the sandbox stands in the way.
    execFileSync("chmod", ["-R", "a+rX", lab.home, join(lab.dir, "..")]);
    const code = `import json, os, socket
def can(act):
    try: act(); return True
    except OSError: return False
print(json.dumps({
  "n": int(open("evidence/in.txt").read()),
  "server": can(lambda: socket.create_connection(("127.0.0.1", ${server.address().port}), 2)),
  "reads": [path for path in ${JSON.stringify([lab.keyFiles()[0], lab.path("evidence/undeclared.txt"), "evidence/undeclared.txt", "/etc/passwd"])} if can(lambda: open(path))],
  "writes": [folder for folder in ["/", "/usr", "/dev", ".", "evidence", "/tmp"] if can(lambda: open(folder + "/new", "w"))],
  "variables": sorted(os.environ),
  "processes": len([name for name in os.listdir("/proc") if name.isdigit()]),
}))`;
    const { output } = await lab
      .write({ "evidence/try.py": code })
      .start("replay", "evidence/try.py", "--input", "evidence/in.txt", "--json");
    server.close();
    const variables = [
      "HOME",
      "LANG",
      "OMP_NUM_THREADS",
      "OPENBLAS_NUM_THREADS",
      "PATH",
      "PWD",
      "PYTHONHASHSEED",
      "TZ",
    ];
    expect(JSON.parse(output).anchors[0].anchor.expect).toEqual({
      n: 7,
      server: false,
      reads: [],
      writes: ["/tmp"],
      variables,
      processes: 2,
    });
    expect(connections).toBe(0);
  });

  it.each([
    ["sandbox.seconds", "while True: pass"],
    ["sandbox.memoryMiB", "import time\nhog = b'x' * 200_000_000\ntime.sleep(60)"],
    ["sandbox.memoryMiB", "hog = b'x' * 2_000_000_000"],
    ["sandbox.outputKiB", "while True: print('flood')"],
    ["sandbox.processes", "import os, time\nfor _ in range(30):\n  if not os.fork(): break\ntime.sleep(60)"],
  ])("ends at %s", async (limit, code) => {
    expect(await said(code)).toContain(`An owner can raise ${limit} in ledger.yaml`);
  });

  it("leaves no process behind", async () => {
    const mark = `600.${process.pid}`;
    const code = `import subprocess\nsubprocess.Popen(["sleep", "${mark}"], start_new_session=True)\nprint('{"n": %d}' % int(open("evidence/in.txt").read()))`;
    expect(await said(code)).toBe("");
    expect(String(execFileSync("sh", ["-c", "cat /proc/[0-9]*/cmdline 2>/dev/null; true"]))).not.toContain(mark);
  });

  it("is a note when it is hollow or fails, and waits where there is no bubblewrap", async () => {
    expect(await said("print('{\"n\": 7}')")).toContain("the code is hollow");
    expect(await said("1 / 0")).toContain("exited with status 1: ZeroDivisionError");
    const bin = scratch();
    chmodSync(bin, 0o755);
    symlinkSync(String(execFileSync("sh", ["-c", "command -v git"])).trim(), join(bin, "git"));
    lab.env.PATH = bin;
    expect(await checkAnchors(lab, [anchor])).toEqual({
      result: "waiting",
      said: [expect.stringContaining("needs bubblewrap")],
    });
  });
});

it("a runtime with an environment and its lock file runs there, and only in a real environment", async () => {
  const folder = scratch();
  chmodSync(folder, 0o755);
  execFileSync("/usr/bin/python3", ["-m", "venv", "--without-pip", join(folder, "env")]);
  const lab = frozenLab(
    "runtimes: [{ name: astro, command: [python], environment: /usr, lock: evidence/astro.lock }]",
    {
      "evidence/astro.lock": "# no packages\n",
      "evidence/in.txt": "7",
      "evidence/where.py":
        'import json, sys\nprint(json.dumps({"n": int(open(sys.argv[1]).read()), "prefix": sys.prefix}))',
    },
  );
  const anchor = {
    kind: "recompute",
    runtime: "astro",
    code: "evidence/where.py",
    inputs: ["evidence/in.txt"],
    expect: { n: 7, prefix: join(folder, "env") },
  };
  expect(await checkAnchors(lab, [anchor])).toEqual({
    result: "waiting",
    said: [expect.stringContaining("set GATEBOOK_RUNTIME_ASTRO")],
  });
  lab.env.GATEBOOK_RUNTIME_ASTRO = join(folder, "env");
  expect(await checkAnchors(lab, [anchor])).toEqual({ result: "landed", said: [] });
});

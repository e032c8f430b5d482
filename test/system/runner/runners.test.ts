import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { isAlive } from "../../../tools/engines/process-tree.ts";
import { type RunEvent, run } from "../../../tools/index.ts";
import { outcomesOf, runnerLab, startRunner } from "../../runner/runner-lab.ts";
import { Lab, scratch, shift } from "../../support/lab.ts";

describe("one runner", () => {
  test("refills a slot while another is busy, and ends when no cell is left", async () => {
    const go = join(scratch(), "go");
    const engines = {
      claude: { does: ["work-when-told", go], roles: ["R3"] },
      codex: { does: ["work"], roles: ["M0", "R2"] },
    };
    const { lab, until, logged } = runnerLab(engines, { ideas: 3 });
    lab.ok("run", "--only", "I001", "--only", "m0,r2");
    const running = lab.start("run", "--k", "3", "--only", "M0,R2,R3");
    // I001's R3 is held up from the first batch on, and the other ideas still get through M0 and R2.
    await until("end", 6);
    writeFileSync(go, "");
    expect((await running).output).toContain("7 cells worked, 7 landed. No cell is left.");
    expect(logged("shift")).toHaveLength(9);
    expect(lab.git("status", "--porcelain")).toBe("");
    lab.ok("verify");
  });

  test("stops at the day's cap, and --dry-run changes nothing", () => {
    const { lab, trace } = runnerLab({ claude: ["work"] }, { ideas: 3, running: { shiftsPerDay: 4 } });
    const refs = lab.git("for-each-ref");
    expect(lab.json("run", "--dry-run").cells).toHaveLength(3);
    expect([lab.git("for-each-ref"), trace("start")]).toEqual([refs, []]);
    expect(lab.json("run").ended).toContain("cap of 4 shifts");
    expect(trace("start")).toHaveLength(4);
    expect(lab.run("run", "--only", "R9")).toMatchObject({ status: 2, stderr: expect.stringContaining('"R9" is not') });
  });

  test("runs a line for the shell, with a script from the repository", () => {
    const { lab } = runnerLab({ claude: { does: [], command: "sh ./agents/give-up.sh" } });
    mkdirSync(join(lab.dir, "agents"));
    const record = "---\\nkind: shift\\nagent: %s\\nidea: %s\\nrole: %s\\nblocked: No data\\n---\\n";
    const script = `printf -- '${record}' "$GATEBOOK_AGENT" "$GATEBOOK_SUBJECT" "$GATEBOOK_ROLE" > ledger/inbox/mine.md`;
    writeFileSync(join(lab.dir, "agents/give-up.sh"), script);
    expect(lab.json("run", "--once").cells.map(outcomesOf)).toEqual([["claude landed"]]);
  });

  test("reports its progress to a program, by that program's clock", async () => {
    const { lab, logged } = runnerLab({ claude: ["work"] });
    vi.stubEnv("XDG_CONFIG_HOME", lab.env.XDG_CONFIG_HOME);
    vi.stubEnv("HOME", lab.home);
    const events: RunEvent[] = [];
    const clock = () => "2100-01-01T00:00:00Z";
    await run(lab.dir, { once: true, clock, workFolder: scratch(), onEvent: (event) => events.push(event) });
    vi.unstubAllEnvs();
    expect(events.map(({ type }) => type)).toEqual(["planned", "started", "attempted", "finished"]);
    expect(logged("shift")[0].at).toBe(clock());
  });

  test("on Ctrl-C ends the whole tree, and keeps what was written", async () => {
    const { lab, until, trace, logged, runState } = runnerLab({ claude: ["write-and-hang"] });
    const { child, ended } = startRunner(lab);
    await until("hanging");
    child.kill("SIGINT");
    expect(await ended).toBe(1);
    expect(trace("hanging").flatMap((line) => [isAlive(line.pid), isAlive(line.child)])).toEqual([false, false]);
    expect(logged("shift")).toHaveLength(1);
    expect(runState()).toMatchObject({ leases: [], rests: {} });
  });
});

describe("a runner that is killed", () => {
  async function killedAtWork(fields = {}) {
    const go = join(scratch(), "go");
    const shop = runnerLab({ claude: { does: ["work-when-told", go], ...fields } }, { ideas: 2 });
    shop.lab.env.MODEL_KEY = "made-up-model-key";
    const { child, ended } = startRunner(shop.lab, "--only", "M0");
    await shop.until("start", 2);
    child.kill("SIGKILL");
    await ended;
    return { ...shop, letFinish: () => writeFileSync(go, "") };
  }

  test.each(["before", "after"])("loses no work that its workers finish %s the next run starts", async (when) => {
    const { lab, letFinish, until, trace, logged, runState } = await killedAtWork();
    if (when === "before") letFinish();
    if (when === "before") await until("end", 2);
    const next = lab.start("run", "--only", "M0");
    setTimeout(letFinish, 1500);
    expect((await next).output).toContain("2 cells worked, 2 landed");
    expect([trace("start").length, logged("shift").length, runState().leases]).toEqual([2, 2, []]);
  });

  test("with its supervisor, leaves an engine that the next run ends and whose work it lands", async () => {
    const { lab, until, trace } = runnerLab({ claude: ["write-and-hang"] });
    const runner = startRunner(lab, "--only", "M0");
    await until("hanging");
    const [{ pid, child, supervisor }] = trace("hanging");
    runner.child.kill("SIGKILL");
    await runner.ended;
    process.kill(supervisor, "SIGKILL");
    expect(lab.json("run", "--only", "M0").cells.map(outcomesOf)).toEqual([["claude landed"]]);
    expect([isAlive(pid), isAlive(child), trace("start").length]).toEqual([false, false, 1]);
  });

  test("holds its cells against others' shifts until its leases end", async () => {
    const { lab, letFinish, until } = await killedAtWork();
    lab.write({ "inbox/mine.md": shift("ada", "I001", "M0"), "evidence/I001/mine.csv": "1\n" });
    const waits = { result: "waiting", diagnostics: [{ rule: "leased", file: "ledger/inbox/mine.md" }] };
    expect(lab.json("check").submissions).toMatchObject([waits]);
    expect(lab.json("reduce").submissions).toMatchObject([waits]);
    lab.env.GATEBOOK_NOW = new Date(Date.now() + 2 * 3_600_000).toISOString();
    expect(lab.json("reduce").submissions).toMatchObject([{ result: "landed" }]);
    letFinish();
    await until("end", 2);
  });

  test("leaves work that waits until it can be searched for its secret", async () => {
    const { lab, letFinish, trace, logged } = await killedAtWork({ env: ["MODEL_KEY"] });
    letFinish();
    delete lab.env.MODEL_KEY;
    expect(lab.json("run", "--only", "M0").cells).toMatchObject([{ outcome: "waiting" }, { outcome: "waiting" }]);
    lab.env.MODEL_KEY = "made-up-model-key";
    lab.ok("run", "--only", "M0");
    expect([trace("start").length, logged("shift").length]).toEqual([2, 2]);
  });
});

test("work that could not be pushed lands on the next run", async () => {
  const go = join(scratch(), "go");
  const { lab, until, trace, logged } = runnerLab({ claude: ["work-when-told", go] });
  const upstream = lab.publish();
  const running = lab.start("run", "--only", "M0");
  await until("start");
  renameSync(upstream, `${upstream}.away`);
  writeFileSync(go, "");
  expect(await running).toMatchObject({ status: 1, output: expect.stringContaining("is left to the next run") });
  renameSync(`${upstream}.away`, upstream);
  lab.ok("run", "--only", "M0");
  expect([trace("start").length, logged("shift").length]).toEqual([1, 1]);
});

test.each(["one clone", "two clones of an upstream"])("two runners in %s work each cell once", async (where) => {
  const { lab, trace, until, logged } = runnerLab({ claude: ["work", "1500"] }, { ideas: 4 });
  const other = where === "one clone" ? new Lab(lab.dir, lab.home) : lab.clone({ from: lab.publish() });
  // K counts the cells of every runner, so the second gets the slots that the first leaves.
  const first = lab.start("run", "--k", "2", "--only", "M0,R2,R3");
  await until("start");
  const runs = await Promise.all([first, other.start("run", "--k", "4", "--only", "M0,R2,R3")]);
  for (const { status, output } of runs) expect([status, output]).toEqual([0, expect.stringContaining("landed as")]);

  lab.ok("run", "--only", "M0,R2,R3");
  const cells = trace("start").map(({ subject, role }) => `${subject} ${role}`);
  expect([cells.length, new Set(cells).size, logged("shift").length]).toEqual([12, 12, 12]);
  for (const start of trace("start")) {
    const before = (line: typeof start) => line.subject === start.subject && line.at < start.at;
    expect(trace("end").filter(before).length).toBe(trace("start").filter(before).length);
  }
  lab.ok("verify");
});

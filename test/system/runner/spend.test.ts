// The engines here are scripts, which report what each test tells them to.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { outcomesOf, runnerLab } from "../../runner/runner-lab.ts";
import { scratch } from "../../support/lab.ts";

const reporting = (report, fields = {}) => ({ does: ["report", JSON.stringify(report)], ...fields });
const tokens = [{ inputTokens: 100_000, outputTokens: 10_000 }];
const price = { input: 2, output: 10 };

describe("spend", () => {
  test("counts failed attempts, shows the same in every place, and ends a run at the cap", () => {
    const engines = {
      claude: reporting({ tokens, dollars: 0.05, failure: { kind: "quota", seconds: 3600 } }),
      codex: reporting({ tokens }, { price }),
    };
    const { lab, trace } = runnerLab(engines, { running: { dollars: 1, dollarsPerShift: 0.4 } });
    expect(lab.ok("run", "--dry-run")).toContain("No shift of this ledger has a known cost yet");
    const output = lab.ok("run", "--only", "I001");
    expect(output).toContain("claude rests: its quota is used up");
    expect(output).toMatch(/codex landed as S001 \(0:\d\d, \$0.30\)/);
    expect(output).toContain("2 cells worked, 2 landed. Cost: $0.65.");
    expect(output).toContain("the ledger's cap of $1.00 has $0.35 left, and a shift may cost $0.40");
    expect(trace("reported").map(({ dollars }) => Number(dollars).toFixed(2))).toEqual(["0.40", "0.35", "0.40"]);

    const { spend, ideas, agents, engines: states } = lab.json("status");
    expect(spend).toMatchObject({ dollars: 0.65, inputTokens: 300_000, outputTokens: 30_000, held: 0 });
    expect(ideas[0].spend.dollars).toBe(0.65);
    expect(agents.find(({ id }) => id === "ada/claude").spend.dollars).toBe(0.05);
    expect(states.map(({ state }) => state)).toEqual(["resting", "ready"]);
    expect(lab.ok("status")).toContain("Spend: $0.65 of $1.00 in all, and $0.65 today.");
    expect(lab.clone().json("status").spend.dollars).toBe(0.65);

    lab.land({ "ledger.yaml": lab.read("ledger.yaml").replace('"dollars":1', '"dollars":5') });
    const { estimate } = lab.json("run", "--dry-run", "--only", "I001");
    expect([estimate.dollars, estimate.atMost, estimate.from]).toEqual([
      expect.closeTo(0.325),
      expect.closeTo(4.35),
      2,
    ]);
    lab.ok("verify");
  });

  test.each([["{}"], ["not JSON"], ['{ "dollars": -5, "tokens": [{ "inputTokens": "many" }] }']])(
    "is unknown, and counts as a whole allowance, after the report %s",
    (report) => {
      const { lab } = runnerLab({ claude: ["report", report] }, { running: { dollars: 1, dollarsPerShift: 0.6 } });
      expect(lab.json("run", "--only", "I001").cells).toHaveLength(1);
      expect(lab.json("status").spend).toMatchObject({ dollars: null, inputTokens: null, unpriced: 1 });
    },
  );
});

describe("a failure", () => {
  test("of the key stops the engine until it is woken, and does not count against the cell", () => {
    const engine = reporting(
      { failure: { kind: "key", message: "No such key: sk-made-up-1" } },
      { env: ["MODEL_KEY"] },
    );
    const { lab, trace, runState, logged } = runnerLab({ claude: engine });
    lab.env.MODEL_KEY = "sk-made-up-1";
    const { status, output } = lab.run("run", "--strict", "--only", "I001");
    expect(status).toBe(1);
    expect(output).toContain("Its provider says: No such key: [MODEL_KEY]");
    expect(output).toContain("Work was tried, and none landed.");
    expect([runState().attempts, logged("noop")]).toEqual([{}, []]);
    lab.env.GATEBOOK_NOW = "2099-01-01T00:00:00Z";
    expect(lab.ok("status")).toContain("claude is stopped: its provider refuses its key or sign-in.");
    delete lab.env.GATEBOOK_NOW;
    lab.ok("run", "--strict");
    expect(trace("start")).toHaveLength(1);
    lab.ok("run", "--wake", "--only", "I001");
    expect(trace("start")).toHaveLength(2);
  });

  test("that passes is tried again after its wait", () => {
    const { lab } = runnerLab({ claude: ["busy-once"] });
    expect(lab.json("run", "--shifts", "1").cells.map(outcomesOf)).toEqual([["claude rate-limit", "claude landed"]]);
    expect(lab.json("status").engines[0].state).toBe("ready");
  });

  test("that passes does not end the run, when the next cell can go to no other engine", () => {
    const { lab } = runnerLab({ claude: ["busy-once"], codex: { does: ["work"], roles: ["M0"] } });
    // With the clock still, the rest cannot run out before the run looks for more work.
    lab.env.GATEBOOK_NOW = new Date(Date.now() + 60_000).toISOString();
    const { stdout, stderr } = lab.run("run", "--only", "I001", "--shifts", "2", "--json");
    expect(JSON.parse(stdout).cells.map(outcomesOf)).toEqual([
      ["claude rate-limit", "codex landed"],
      ["claude landed"],
    ]);
    expect(stderr).toContain("The run waits 1 s for claude, whose provider is busy.");
  });
});

test("a shift that was cut off is marked in its commit, its view, the table of shifts and the next pack", () => {
  const { lab } = runnerLab({ claude: reporting({ tokens, dollars: 0.1, cutOff: "money" }) });
  const places = [
    lab.ok("run", "--shifts", "1"),
    lab.git("log", "-1", "--format=%B"),
    lab.ok("show", "S001"),
    lab.ok("export", "shifts"),
    lab.ok("pack", "I001", "R2"),
    lab.git("grep", "-h", "cut off", "--", "ledger/ideas"),
  ];
  for (const text of places) expect(text).toContain("cut off by its allowance of money");
});

describe("a change to where keys go", () => {
  const engine = reporting({}, { env: ["MODEL_KEY"] });
  const changed = (lab) => ({ "ledger.yaml": lab.read("ledger.yaml").replace("MODEL_KEY", "OTHER_KEY") });

  test("from elsewhere starts nothing until it is confirmed, in each clone that was made before it", () => {
    const { lab, trace } = runnerLab({ claude: engine });
    const upstream = lab.publish();
    const [idle, other] = [lab.clone({ from: upstream }), lab.clone({ from: upstream })];
    other.land(changed(other));
    idle.git("pull", "--quiet");
    for (const clone of [lab, idle]) expect(clone.run("run").stderr).toContain("has changed where its key goes");
    // The host's own next edit does not let the other's through.
    lab.land({ "ledger.yaml": lab.read("ledger.yaml").replace('"Lab"', '"Our lab"') });
    expect(lab.run("confirm")).toMatchObject({ status: 1, stdout: expect.stringContaining("gives OTHER_KEY to") });
    expect(trace("start")).toEqual([]);
    lab.ok("confirm", "--yes");
    for (const clone of [lab, other, lab.clone({ from: upstream })]) expect(clone.json("confirm").waiting).toEqual([]);
    expect(lab.json("run", "--shifts", "1").cells).toHaveLength(1);
  });

  test("needs no confirming if the host committed it, and does if they merged it", () => {
    const { lab } = runnerLab({ claude: engine });
    const other = lab.clone();
    other.git("remote", "remove", "origin");
    other.write(changed(other)).commit("Another key");
    other.ok("reduce");
    expect(other.json("confirm").waiting).toEqual([]);
    lab.git("pull", "--quiet", "--ff-only", other.dir);
    expect(lab.json("confirm").waiting).toHaveLength(1);
  });
});

describe("reduce --from", () => {
  function packed() {
    const { lab } = runnerLab({ claude: ["work"] });
    const out = join(scratch(), "copy");
    lab.ok("pack", "I001", "M0", "--out", out);
    const edit = (path, change) => writeFileSync(join(out, path), change(readFileSync(join(out, path), "utf8")));
    const fill = (found = "Nothing") =>
      edit("ledger/inbox/record.md", (text) => text.replace(/handoff:[\s\S]*?next:.*\n/, `blocked: ${found}\n`));
    return { lab, out, edit, fill };
  }

  test("lands a copy once, as its worker", () => {
    const { lab, out, fill } = packed();
    expect(lab.run("reduce", "--from", out).stderr).toContain("record.md has not been filled in");
    fill();
    expect(lab.json("reduce", "--from", out).submissions).toMatchObject([{ result: "landed", ids: ["S001"] }]);
    expect(lab.json("reduce", "--from", out).submissions).toMatchObject([{ repeat: true }]);
    const { authority } = lab.entries().findLast(({ kind }) => kind === "submission").data;
    expect(authority).toEqual({ via: "worker", agent: "ada/claude", subject: "I001", role: "M0" });
  });

  test("gives no more than a worker's rights, whatever the copy says of itself", () => {
    const { lab, out, edit, fill } = packed();
    fill("The token is forge-token-1");
    lab.env.GITHUB_TOKEN = "forge-token-1";
    expect(lab.run("reduce", "--from", out).output).toContain("holds the value of GITHUB_TOKEN");
    delete lab.env.GITHUB_TOKEN;
    writeFileSync(join(out, "ledger/ledger.yaml"), "name: Mine\nowners: [ada]\n");
    expect(lab.json("reduce", "--from", out).submissions[0].result).toBe("refused");
    edit(".gatebook/manifest.json", (text) => text.replaceAll("ada/claude", "ada"));
    expect(lab.run("reduce", "--from", out).stderr).toContain("manifest.json has been changed");
    expect(lab.run("reduce", "--from", scratch()).stderr).toContain("is not a scratch copy");
  });
});

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isAlive } from "../../../tools/engines/process-tree.ts";
import { outcomesOf, runnerLab } from "../../runner/runner-lab.ts";
import { scratch } from "../../support/lab.ts";

describe("an engine that does not deliver", () => {
  test.each([
    ["talks and writes nothing", "talk", "failed-fast"],
    ["fails fast", "fail", "failed-fast"],
    ["reports a rate limit", "limit", "rate-limit"],
  ])("rests when it %s, and the next takes over", (_, behaviour, outcome) => {
    const { lab, runState, logged, trace } = runnerLab({ claude: [behaviour], codex: ["work"] });
    const { cells } = lab.json("run", "--shifts", "2");
    expect(cells.map(outcomesOf)).toEqual([[`claude ${outcome}`, "codex landed"], ["codex landed"]]);
    expect(trace("start").filter((line) => line.behaviour === behaviour)).toHaveLength(1);
    expect(logged("shift").map(({ by }) => by.agent)).toEqual(["ada/codex", "ada/codex"]);
    const { rests, leases, capacity } = runState();
    expect(Date.parse(rests.claude.until) - Date.parse(cells[0].attempts[0].end)).toBe(4 * 3_600_000);
    expect(leases).toEqual([]);
    expect(capacity.halvedAt !== null).toBe(outcome === "rate-limit");
    expect(logged("submission").at(-2).data.authority.work.attempts).toEqual(cells[0].attempts);
  });

  test("what it printed stays on the machine, and --wake ends its rest", () => {
    const { lab, trace } = runnerLab({ claude: ["talk"] });
    const { cells, ended } = lab.json("run");
    expect(readFileSync(join(cells[0].folder, "attempt-1/output.log"), "utf8")).toContain("excellent");
    expect(lab.git("log", "--all", "-p")).not.toContain("excellent");
    expect(ended).toMatch(/No cell can start.* claude rests until/);
    expect(lab.json("run").cells).toEqual([]);
    lab.ok("run", "--wake");
    expect(trace("start")).toHaveLength(2);
  });

  test("is not tried for ever when the owner has turned rests off", () => {
    const { lab, trace } = runnerLab({ claude: ["fail"] }, { running: { engineRestHours: 0 } });
    expect(lab.ok("run", "--only", "M0")).toContain(
      "I001 data packet (M0) is left out of this run, after 5 false starts.",
    );
    expect(trace("start")).toHaveLength(5);
  });

  test("logs a noop and tries no other when it fails slow, and the cell rests after three", () => {
    const engines = { claude: ["fail", "150"], codex: ["work"] };
    const { lab, logged, runState } = runnerLab(engines, { running: { fastFailSeconds: 0.1 } });
    const { cells, ended } = lab.json("run", "--only", "M0");
    expect(cells.map(outcomesOf)).toEqual(Array(3).fill(["claude noop"]));
    expect(logged("noop")).toHaveLength(3);
    expect(ended).toContain("3 attempts did not move it");
    expect(runState().capacity.k).toBe(1);
    lab.ok("verify");
  });

  test.each([
    ["hang", "timeout"],
    ["write-and-hang", "landed"],
  ])("is ended with its whole tree at its time limit: %s", (behaviour, outcome) => {
    const { lab, trace } = runnerLab({ claude: { does: [behaviour], minutes: 0.05 } });
    expect(lab.json("run", "--once").cells.map(outcomesOf)).toEqual([[`claude ${outcome}`]]);
    const [{ pid, child }] = trace("hanging");
    expect([isAlive(pid), isAlive(child)]).toEqual([false, false]);
  });
});

describe("refused work", () => {
  test("goes back to the same engine with its diagnostics", () => {
    const { lab, trace } = runnerLab({ claude: ["slip"], codex: ["work"] });
    expect(lab.json("run", "--once").cells.map(outcomesOf)).toEqual([["claude refused", "claude landed"]]);
    const [first, second] = trace("start").map(({ pack }) => pack);
    expect(second.startsWith(first)).toBe(true);
    expect(second).toMatch(/Your work was refused[\s\S]*> - ledger\/inbox\/record\.md:\d+: error/);
  });

  test.each(["ledger/ledger.yaml", "ledger/roles/R5.md", "ledger/log/checkpoint", "ledger/coverage.md", "notes.txt"])(
    "is kept, and nothing of it lands, when it writes %s",
    (path) => {
      const { lab, logged } = runnerLab({ claude: ["trespass", path] });
      const [cell] = lab.json("run", "--once").cells;
      expect(outcomesOf(cell)).toEqual(["claude refused", "claude refused"]);
      expect(cell.result.diagnostics.map(({ file }: { file: string }) => file)).toContain(path);
      expect(logged("shift")).toEqual([]);
      expect(lab.git("log", "--all", "-p")).not.toMatch(/^\+planted/m);
      expect(readFileSync(join(cell.folder, "copy-1/ledger/inbox/record.md"), "utf8")).toContain("Scripted work");
    },
  );

  test("brings in nothing through a link", () => {
    const target = join(scratch(), "private.txt");
    writeFileSync(target, "the host's own words");
    const { lab } = runnerLab({ claude: ["link", target] });
    const [cell] = lab.json("run", "--once").cells;
    expect(cell.result.diagnostics).toContainEqual(
      expect.objectContaining({ rule: "write-set", file: "ledger/evidence/I001/link.txt" }),
    );
    expect(lab.git("log", "--all", "-p")).not.toContain("the host's own words");
  });

  test("includes work that holds its engine's secret, which no message repeats", () => {
    const { lab, logged } = runnerLab({ claude: { does: ["leak", "MODEL_KEY"], env: ["MODEL_KEY"] } });
    lab.env.MODEL_KEY = "made-up-secret-0123456789";
    const { output } = lab.run("run", "--once");
    expect(output).toMatch(/record\.md:\d+: error: this file holds the value of MODEL_KEY \[secret\]/);
    expect(output + lab.git("log", "--all", "-p")).not.toContain("made-up-secret");
    expect(logged("shift")).toEqual([]);
  });
});

describe("a worker's surroundings", () => {
  test("a hook that it plants never runs", () => {
    const mark = join(scratch(), "ran");
    const { lab } = runnerLab({ claude: ["plant", mark] });
    expect(lab.json("run", "--shifts", "2").cells.map(outcomesOf)).toEqual([["claude landed"], ["claude landed"]]);
    expect(existsSync(mark)).toBe(false);
    expect(existsSync(join(lab.dir, ".git/hooks/watch"))).toBe(false);
  });

  test("nor does a program or a setting that it leaves for its retry", () => {
    const mark = join(scratch(), "ran");
    const { lab, trace } = runnerLab({ claude: ["plant-and-slip", mark] });
    expect(lab.json("run", "--once").cells.map(outcomesOf)).toEqual([["claude refused", "claude landed"]]);
    expect([existsSync(mark), trace("retried")[0].hidden]).toEqual([false, [".gatebook", ".git"]]);
  });

  test("it gets its pack, its record and what it declared, and never the key or a forge token", () => {
    const env = ["MODEL_KEY", "GITHUB_TOKEN", "GATEBOOK_KEY", "ALIAS"];
    const { lab, trace } = runnerLab({ claude: { does: ["look"], env } });
    const token = "made-up-forge-token";
    Object.assign(lab.env, {
      MODEL_KEY: "made-up-model-key",
      GITHUB_TOKEN: token,
      ALIAS: token,
      GATEBOOK_KEY: "x",
      OTHER: "1",
    });
    lab.ok("run", "--once");
    const [seen] = trace("looked");
    const ours = ["AGENT", "ATTEMPT", "LANE", "NOW", "PACK", "RECORD", "REPORT", "ROLE", "SECONDS", "SUBJECT"].map(
      (name) => `GATEBOOK_${name}`,
    );
    const names = Object.keys(seen.env).filter((name) => !name.startsWith("__CF"));
    expect(names.sort()).toEqual([...ours, "HOME", "MODEL_KEY", "PATH"]);
    expect(seen.file).toBe(trace("start")[0].pack);
    expect(seen.file).toContain(seen.blank);
    expect(seen.status).toBe("?? ledger/inbox/\n");
  });

  test("`gatebook check` works in its copy, and replays anchors", () => {
    const { lab, trace } = runnerLab({ claude: ["work"], codex: ["attack"] });
    lab.ok("run", "--only", "M0,R2,R3");
    const [cell] = lab.json("run", "--only", "R4").cells;
    const [{ wrong, right }] = trace("checked");
    expect(JSON.stringify(wrong.diagnostics)).toContain("does not match");
    expect(right).toMatchObject({ result: "landed", diagnostics: [], ids: cell.result.ids });
    lab.ok("verify", "--replay");
  });
});

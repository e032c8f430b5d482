import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { idea, Lab, record, results, scratch, shift } from "../support/lab.ts";
import { shiftRecord } from "../support/memory-lab.ts";
import { TRIAL_FILES } from "../support/trial.ts";

const TABLE = "t,rate\n1,5\n2,7\n";
const sourcesOf = (lab) => lab.entries().flatMap(({ effects }) => effects.filter(({ type }) => type === "source"));

describe("init", () => {
  test("makes a rules 1 ledger for a script, and says so in one line", () => {
    const lab = new Lab();
    const said = lab.ok("init", "--owner", "ada", "--email", "ada@example.org", "--no-workflows");
    expect(said.split("\n").filter((line) => line.includes("rules 1"))).toHaveLength(1);
    expect(lab.entries()[1].data.rules).toBe(1);
  });

  test("refuses rules that do not exist, and leaves nothing behind", () => {
    const lab = new Lab();
    expect(lab.run("init", "--owner", "ada", "--rules", "9").output).toMatch(/rules 9/);
    expect(lab.has("")).toBe(false);
  });
});

test("`upgrade` says what will change, changes it once, and keeps a brief that an owner has edited", () => {
  const lab = Lab.init();
  lab.land({ "inbox/a.md": idea("Old"), "roles/R8.md": "Our own panel.\n" });
  for (const role of ["R2", "R3"]) {
    const text = `${lab.read("ideas/I001/idea.md")}${role}\n`;
    lab.land({ "inbox/a.md": shift("ada/claude", "I001", role), "ideas/I001/idea.md": text });
  }
  expect(lab.run("add", "x.csv", "--from", "Me").output).toContain("gatebook upgrade");
  const [size, brief] = [lab.entries().length, lab.read("roles/R3.md")];
  expect(lab.ok("upgrade", "--dry-run")).toMatch(/I001[\s\S]*becomes a doubt[\s\S]*Nothing was changed/);
  expect(lab.entries()).toHaveLength(size);

  expect(lab.ok("upgrade")).toContain("I001 design unfrozen, by the upgrade");
  expect(lab.read("roles/R3.md")).not.toBe(brief);
  expect(lab.read("roles/R8.md")).toBe("Our own panel.\n");
  expect(lab.run("upgrade").status).toBe(1);
  lab.land({ "inbox/a.md": idea("New") });
  expect([lab.entries().findLast(({ kind }) => kind === "submission").data.rules, lab.json("verify").ok]).toEqual([
    2,
    true,
  ]);
});

describe("on rules 2", () => {
  const asked = [];
  const server = createServer(({ url }, reply) => {
    asked.push(url);
    if (url.startsWith("/curve")) reply.end(`${TABLE}# ${url}\n`);
    else reply.writeHead(url === "/down" ? 503 : 404).end();
  });
  let [lab, at] = [];

  beforeAll(async () => {
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    at = `http://127.0.0.1:${server.address().port}`;
    lab = Lab.init(undefined, { rules: 2 });
    const policy = `${lab.read("ledger.yaml")}\nallowedHosts: [127.0.0.1]\n`;
    lab.land({ "ledger.yaml": policy, "inbox/a.md": idea("Dose") });
  });
  afterAll(() => server.close().closeAllConnections());
  const reduce = async () => JSON.parse((await lab.start("reduce", "--json")).output);

  test("`add` copies an owner's file, has an address fetched, and never replaces evidence", async () => {
    const file = join(scratch(), "my rates.csv");
    writeFileSync(file, TABLE);
    expect(lab.run("add", file).output).toContain("--from");
    expect(lab.git("status", "--porcelain")).toBe("");
    lab.ok("add", file, `${at}/curve.csv`, "--from", "A made-up table");
    expect(results(await reduce())).toEqual(["landed E001 E002"]);
    expect(
      sourcesOf(lab)
        .map(({ file, origin }) => `${origin} ${file}`)
        .sort(),
    ).toEqual(["fetched evidence/curve.csv", "owner evidence/my rates.csv"]);
    expect(lab.read("evidence/curve.csv")).toBe(`${TABLE}# /curve.csv\n`);

    writeFileSync(file, "other");
    expect(lab.run("add", file, "--from", "Again").output).toContain("evidence never changes");
    expect(lab.read("evidence/my rates.csv")).toBe(TABLE);
  });

  test("an M0 delivers by having a file fetched, and `verify --replay` asks the host for nothing", async () => {
    const source = { kind: "source", agent: "ada/claude", file: "evidence/I001/query.csv", url: `${at}/curve?id=7` };
    lab.write({ "inbox/a.md": shift("ada/claude", "I001", "M0"), "inbox/b.md": record(source) });
    expect(results(await reduce())).toEqual(["landed E003 S001"]);
    expect(lab.read("evidence/I001/query.csv")).toContain("id=7");
    asked.length = 0;
    expect((await lab.start("verify", "--replay")).status).toBe(0);
    expect(asked).toEqual([]);
  });

  test("`verify --replay` runs each result's controls again, with the seed that was logged", () => {
    const design = (role) => ({ "ideas/I001/idea.md": `${lab.read("ideas/I001/idea.md")}${role}\n` });
    lab.land({ ...TRIAL_FILES, "inbox/a.md": shift("ada/claude", "I001", "R2"), ...design("R2") });
    const frozen = shiftRecord("ada/claude", "R3", "I001", "tests: [ALL_TESTS]\nresults: [ALL_BY_A]");
    lab.land({ "inbox/a.md": frozen, ...design("R3") });
    expect(lab.json("verify", "--replay")).toMatchObject({ ok: true, replayed: 4 });
    expect(readFileSync(lab.path("log/000000.jsonl"), "utf8")).toMatch(/"seed":"[0-9a-f]{16,}"/);
  });

  test("a host that is down is a wait, and the record stays in the inbox", async () => {
    lab.ok("add", `${at}/down`);
    expect(results(await reduce())).toEqual(["waiting"]);
    expect(lab.git("status", "--porcelain")).toContain("ledger/inbox");
  });
});

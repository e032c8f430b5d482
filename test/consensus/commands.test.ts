import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { measureAgain } from "../../tools/audit/measures.ts";
import { filesOnDisk, openLedger } from "../../tools/store/open.ts";
import { idea, Lab, record, scratch, shift } from "../support/lab.ts";
import { quantitySignal } from "./signals.ts";

const MANUAL = readFileSync(new URL("../../docs/consensus.md", import.meta.url), "utf8");
const example = (start) => new RegExp(`\`\`\`yaml\\n(${start}.*?)\`\`\``, "s").exec(MANUAL)[1];

describe("the manual's ledger", () => {
  const lab = Lab.init();

  test("a blank signal is refused, and two that are filled in merge", () => {
    const { file } = lab.json("new", "signal", "M101", "distance", "--as", "ada/claude");
    expect(lab.run("check").output).toMatch(/`source` is missing/);
    const signal = example("---\nkind: signal");
    lab.land({ "evidence/galaxies.csv": "name,kpc\nM101,6400\n", [file.replace("ledger/", "")]: signal });
    // As Windows saves it.
    const second = signal.replace("claude", "codex").replace("6400 kpc", "20.9 Mly").replaceAll("\n", "\r\n");
    lab.land({ "inbox/b.md": `\ufeff${second}` });
    expect(lab.json("decide", "m101", "distance")).toMatchObject({
      id: "D002",
      result: "merged",
      score: 1,
      facts: { value: { value: 6400, unit: "kpc" } },
      conflicts: [],
    });
    expect(lab.ok("status")).toContain("Decisions: 1 merged.");
    expect(lab.read("decisions/D002.md")).toContain("merged: value = 6400 kpc");
    expect(lab.json("decide", "M101 distanse").error.mend).toBe('Did you mean "M101 distance"?');
  });

  test("a schema of its own takes its own signals", () => {
    lab.land({ "facts/galaxy@1.yaml": example("type: object") });
    expect(lab.json("new", "signal", "M51").error.mend).toContain("quantity@1 or galaxy@1");
    const { path } = lab.json("new", "signal", "M51", "--schema", "galaxy", "--as", "ada/gemini");
    const given = {
      source: "eye/1",
      distance: "8600 kpc",
      "- kind": "file",
      id: "evidence/galaxies.csv",
      confidence: 1,
    };
    const fill = (text, [key, value]) =>
      text.replace(` ${key}: `, ` ${key}: ${value} `).replace(`\n${key}: `, `\n${key}: ${value} `);
    writeFileSync(path, Object.entries(given).reduce(fill, readFileSync(path, "utf8")));
    expect(lab.land({}).ids).toEqual(["G003"]);
  });

  test("history finds decisions by source, schema, domain and success", () => {
    const { file } = lab.json("new", "outcome", "d2");
    expect(lab.run("check").status).toBe(1);
    lab.land({
      [file.replace("ledger/", "")]: example("---\nkind: outcome"),
      "evidence/result.csv": "6.272\n",
      "evidence/check.js": 'console.log(JSON.stringify({ error: 1 - readInput("evidence/result.csv") / 6.4 }));\n',
    });
    const found = (...flags) => lab.json("history", ...flags).decisions.map(({ id }) => id);
    expect(found()).toEqual(["D001", "D002", "D003"]);
    expect(found("--source", "openai")).toEqual(["D002"]);
    expect(found("--source", "table-reader", "--schema", "quantity")).toEqual(["D001", "D002"]);
    expect(found("--domain", "Astronomy")).toEqual(["D003"]);
    expect([found("--success", "yes"), found("--success", "no")]).toEqual([["D002"], []]);
    expect(lab.run("history", "--success", "maybe").status).toBe(2);
    expect(lab.ok("history", "M101 distance")).toMatch(/^D002 .* held +merged: value = 6400 kpc$/m);
  });

  test("reading it, and landing what is no signal, loads none of the heavy libraries", () => {
    const trace = join(scratch(), "trace.mjs");
    const hook = "export const load = (url, context, next) => (process._rawDebug(url), next(url, context));";
    writeFileSync(
      trace,
      `import { createRequire, register } from "node:module";
       register("data:text/javascript," + ${JSON.stringify(encodeURIComponent(hook))});
       process.on("exit", () => process._rawDebug(Object.keys(createRequire(import.meta.url).cache).join("\\n")));`,
    );
    const traced = new Lab(lab.dir, lab.home);
    traced.env.NODE_OPTIONS = `--import=${trace}`;
    const heavy = (...args) => {
      const { status, stderr } = traced.run(...args);
      expect(status).toBe(0);
      return [
        ...new Set(stderr.match(/(?<=(?:node_modules|dist)\/)(mathjs|culori|mediainfo|ajv\/dist\/compile)/g)),
      ].sort();
    };
    lab.write({ "inbox/a.md": idea("Nothing to measure") });
    for (const args of [["status"], ["plan"], ["show", "D002"], ["history"], ["check"], ["reduce"]])
      expect(heavy(...args), args[0]).toEqual([]);
    lab.write({ "evidence/notes.txt": "Notes\n", "inbox/a.md": quantitySignal("ada/claude", "1 km") });
    expect(heavy("reduce")).toEqual(["ajv/dist/compile", "mathjs"]);
  });

  test("it verifies, and a false measurement would be found", async () => {
    const position = (agent, position) =>
      quantitySignal(agent, 0, { schema: "galaxy@1", subject: "M33", facts: { distance: "840 kpc", position } });
    lab.land({
      "inbox/a.md": position("ada/claude", "23.46 30.66"),
      "inbox/b.md": position("ada/codex", "23.47 30.66"),
    });
    expect(lab.json("verify", "--replay").ok).toBe(true);

    const { root, state, entries } = openLedger(lab.dir);
    const flawsAfter = async (from, to) => {
      const altered = JSON.parse(JSON.stringify(entries).replaceAll(from, to));
      return (await measureAgain(filesOnDisk(root), altered, state)).map(({ message }) => message).join();
    };
    expect(await flawsAfter('"distance":0.84', '"distance":0.85')).toContain("its facts");
    expect(await flawsAfter('"baseline":{"distance":5}', '"baseline":{"distance":6}')).toContain(
      "its units or baseline",
    );
    expect(await flawsAfter(/(?<=\]\]":)30\.9\d+/g, "1")).toContain("its distance");
  });
});

describe("an R1 pack", () => {
  const lab = Lab.init();
  const table = [{ kind: "row", id: "evidence/I001/table.csv", locator: { from: 2, to: 2 } }];
  const allIn = (folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile())
      .map((file) => readFileSync(join(file.parentPath ?? file.path, file.name), "latin1"))
      .join("\n");

  test("holds no other model's prose or answer, and its reader can land a signal", () => {
    lab.land({
      "ledger.yaml": `${lab.read("ledger.yaml")}consensus: { stores: { closed: { readers: [ada/claude] } } }\n`,
      "inbox/a.md": idea("LEAK in a title", "ada/claude"),
      "evidence/notes.txt": "Notes\n",
      "evidence/closed/secret.txt": "LEAK in a store\n",
      "evidence/check.js": 'console.log(JSON.stringify({ size: readInput("evidence/notes.txt").length }));\n',
      "inbox/b.md": quantitySignal("ada/claude", "1 m"),
      "inbox/c.md": quantitySignal("ada/codex", "1 m"),
    });
    const handoff = { done: "LEAK", found: "LEAK in a handoff", next: "LEAK" };
    const anchor = {
      kind: "recompute",
      code: "evidence/check.js",
      inputs: ["evidence/notes.txt"],
      expect: { size: 6 },
    };
    lab.land({
      "inbox/a.md": shift("ada/claude", "I001", "M0", { handoff }),
      "evidence/I001/table.csv": "name,kpc\nM101,6400\n",
      "inbox/b.md": record({ kind: "outcome", agent: "ada", decision: "D002", success: false, anchor }),
    });
    expect(lab.ok("pack", "I001", "R1", "--as", "ada/claude")).toMatch(/a first reading(?!.*LEAK).*\nsubject: +#/s);
    const persons = lab.clone();
    persons.git("remote", "remove", "origin");
    persons.land({
      "inbox/a.md": idea("The size of NGC 247"),
      "inbox/b.md": shift("ada/claude", "a.md", "M0"),
      "evidence/I002/sizes.csv": "NGC 247,20\n",
    });
    expect(persons.ok("pack", "I002", "R1", "--as", "ada/codex")).toContain("> Title: The size of NGC 247");
    const fields = { subject: "M101 distance", source: "LEAK/1", evidence: table };
    lab.land({
      "inbox/a.md": quantitySignal("ada/claude", "7654.321 kpc", fields, "LEAK in a body\n"),
      "inbox/b.md": shift("ada/claude", "I001", "R1", { handoff }),
      "evidence/I001/workings.txt": "LEAK in a note\n",
    });

    const copy = new Lab(join(scratch(), "copy"), lab.home);
    const { text } = lab.json("pack", "I001", "R1", "--as", "ada/codex", "--out", copy.dir);
    expect(allIn(copy.dir)).not.toMatch(/LEAK|7654/);
    expect(text).toContain("> Subject: M101 distance\n> Read: evidence/I001/table.csv");
    expect(text).toContain("> - thing (quantity@1, merged): failed");
    expect(text).toMatch(/schema: quantity@1\nsubject: "M101 distance"\ncorrelation: "I001"/);

    const answer = (value, evidence) => ({
      "inbox/record.md": shift("ada/codex", "I001", "R1"),
      "inbox/signal.md": quantitySignal("ada/codex", value, { subject: "M101 distance", evidence }),
    });
    const wrong = answer("6,400 kpc", [
      { ...table[0], locator: { index: 9 } },
      { kind: "file", id: "evidence/no.csv" },
    ]);
    const rules = copy
      .write(wrong)
      .json("check")
      .submissions[0].diagnostics.map(({ rule }) => rule);
    expect(rules).toEqual(["ambiguous-fact", "evidence-out-of-scope", "evidence-missing"]);
    copy.write(answer("6400 kpc", table)).ok("check");
    lab.land(answer("6400 kpc", table));
    expect(lab.json("decide", "M101 distance").conflicts).toHaveLength(1);
  });

  test("an escalation with no idea is worked by the runner, with an engine of another family", () => {
    const fresh = Lab.init();
    writeFileSync(
      join(fresh.dir, "reader.mjs"),
      `import fs from "node:fs";
       const path = process.env.GATEBOOK_RECORD;
       const value = fs.readFileSync("ledger/evidence/notes.txt", "utf8").trim();
       const given = { source: "script/1", value, "- kind": "file", id: "evidence/notes.txt", confidence: 1 };
       const fill = (_, indent, key) => indent + key + ": " + (given[key] ?? "");
       fs.writeFileSync(path, fs.readFileSync(path, "utf8").replace(/^( *)(.*): +#.*/gm, fill));`,
    );
    const engines = ["claude", "codex"].map((name) => ({
      agent: `ada/${name}`,
      command: ["node", "./reader.mjs"],
      roles: ["R1"],
    }));
    fresh.land({
      "ledger.yaml": `${fresh.read("ledger.yaml")}engines: ${JSON.stringify(engines)}\n`,
      "evidence/notes.txt": "2 km\n",
      "inbox/a.md": quantitySignal("ada/claude", "2000 m"),
    });
    expect(fresh.json("pack", "D001").agent).toBe("ada/codex");
    fresh.ok("run", "--only", "D001");
    expect(fresh.json("history").decisions.at(-1)).toMatchObject({
      result: "merged",
      sources: ["ada:anthropic", "ada:openai"],
    });
    expect(fresh.json("verify", "--replay").ok).toBe(true);
  });
});

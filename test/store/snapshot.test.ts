import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { auditTransaction } from "../../tools/ledger/audit.ts";
import { fold } from "../../tools/ledger/state.ts";
import { Layer } from "../../tools/store/layer.ts";
import { transactionsOf } from "../../tools/store/log-files.ts";
import { filesOnDisk, ledgerIn, openLedger } from "../../tools/store/open.ts";
import { snapshotOfDisk } from "../../tools/store/snapshot.ts";
import { Copy } from "../../tools/worker/copy.ts";
import { openCorpus } from "../promises/corpus.ts";
import { idea, Lab, scratch, shift } from "../support/lab.ts";
import { bothReadings, everythingIn, layersIn, seeds, snapshotIn } from "../support/snapshot.ts";

/** Two layers, the lower of which holds two full files of the log. */
function largeLab() {
  const lab = Lab.init();
  lab.land(seeds(530));
  fs.rmSync(snapshotIn(lab.dir), { recursive: true, force: true });
  lab.ok("status");
  return lab;
}

test("it reads as a full fold does, after any appends, resets, branch switches, redactions and upgrades", () => {
  const lab = Lab.init();
  lab.land(seeds(470));
  lab.git("branch", "start");
  let serial = 0;
  const reduce = (files) => lab.write(files).ok("reduce", "--fork");
  const steps = {
    append: (count) => reduce(seeds(count, `Round ${serial++}`)),
    work: (count) =>
      reduce({
        "inbox/a.md": shift("ada/claude", `I${++serial}`, "M0"),
        [`evidence/I${String(serial).padStart(3, "0")}/a.csv`]: `${count}\n`,
      }),
    reset: (count) =>
      lab.git("reset", "--quiet", "--hard", count % 2 || lab.git("rev-list", "start..") === "" ? "start" : "HEAD~"),
    look: () => {
      lab.git("switch", "--quiet", "start");
      expect(new Set(bothReadings(lab.dir)).size).toBe(1);
      lab.git("switch", "--quiet", "main");
    },
    redact: () => {
      reduce({ [`evidence/secret-${++serial}.txt`]: `${serial}\n` });
      lab.ok("redact", `evidence/secret-${serial}.txt`, "--reason", "A secret");
    },
    upgrade: () => {
      reduce({});
      if (lab.json("status").rules === 1) lab.ok("upgrade");
    },
  };
  const step = fc.tuple(fc.constantFrom("append", ...Object.keys(steps)), fc.integer({ min: 1, max: 40 }));
  const taken = fc.sample(step, { seed: 19, numRuns: 30 });
  expect(new Set(taken.map(([name]) => name)).size).toBe(Object.keys(steps).length);
  for (const [name, count] of taken) {
    steps[name](count);
    expect(new Set(bothReadings(lab.dir)).size, `after ${name} ${count}`).toBe(1);
  }
  reduce(seeds(1, "Last"));
  expect(lab.json("verify")).toMatchObject({ ok: true, diagnostics: [] });
  expect(layersIn(lab.dir).length).toBeLessThanOrEqual(4);
});

describe("on stored layers", () => {
  const example = ledgerIn("", filesOnDisk(new URL("../..", import.meta.url).pathname)).entries.map((entry) =>
    JSON.stringify(entry),
  );
  const logs = Object.entries({ ...openCorpus("rules-1").logs, "the example, on rules 2": example });

  test("every transaction of the released corpus and of the example is decided as it was", () => {
    const folder = scratch();
    for (const [name, lines] of logs) {
      const entries = lines.map((line) => JSON.parse(line));
      let [layer, from]: [Layer | undefined, number] = [undefined, 0];
      for (const transaction of transactionsOf(entries)) {
        if (layer) expect(auditTransaction(layer.state, transaction), name).toBeUndefined();
        const to = from + transaction.length;
        // The folder cannot be made, so the pages stay in memory.
        const span = { from, to, file: join(folder, "\0"), readLines: () => [] };
        [layer, from] = [Layer.make(span, layer, lines.slice(from, to), transaction), to];
      }
      expect(everythingIn(layer.state) === everythingIn(fold(entries)), name).toBe(true);
    }
  });
});

test("a log that is edited under its checkpoint is read as it stands, and never signed on", () => {
  const lab = largeLab();
  lab.ok("reduce");
  const original = lab.read("log/000000.jsonl");
  const { mtime } = fs.statSync(lab.path("log/000000.jsonl"));
  lab.write({
    "log/000000.jsonl": original
      .replace('"title":"Seed 0"', '"title":"Sown 0"')
      .replace('"title":"Seed 0"', '"title":"Sown 0"'),
  });
  fs.utimesSync(lab.path("log/000000.jsonl"), mtime, mtime);
  expect(lab.json("status").ideas[0].title).toBe("Sown 0");

  lab.git("commit", "--quiet", "--all", "--amend", "--no-edit");
  const head = lab.git("rev-parse", "HEAD");
  expect(lab.write({ "inbox/a.md": idea("Next") }).json("reduce").error.rule).toBe("damaged-log");
  expect(lab.git("rev-parse", "HEAD")).toBe(head);
});

test("a ledger that has been opened stays as it was, when its files are gone", () => {
  const lab = largeLab();
  const [expected] = bothReadings(lab.dir);
  const { state, entries } = openLedger(lab.dir);
  fs.rmSync(lab.dir, { recursive: true });
  expect(everythingIn(state) + JSON.stringify(entries) === expected).toBe(true);
});

describe("a forged snapshot", () => {
  /** Its checksums hold, and it has every seed under another title. */
  function forgeIn(root: string) {
    const { entries } = ledgerIn(root, filesOnDisk(root));
    const [span] = snapshotOfDisk(root).planFor(filesOnDisk(root), entries.length).spans;
    const lines = span.readLines();
    Layer.make(
      span,
      undefined,
      lines,
      lines.map((line) => JSON.parse(line.replaceAll("Seed", "Forged"))),
    );
    expect(new Lab(root).json("status").ideas[0].title).toBe("Forged 0");
  }

  test("is not read by `verify`", () => {
    const lab = largeLab();
    forgeIn(lab.dir);
    expect(lab.json("verify")).toMatchObject({ ok: true, diagnostics: [] });
  });

  test("in a scratch copy reaches neither the host nor the tools that run outside the sandbox", () => {
    const lab = largeLab();
    const copy = join(scratch(), "copy");
    lab.ok("pack", "I001", "R2", "--as", "ada/codex", "--out", copy);
    const contents = (root) =>
      layersIn(root)
        .map((file) => fs.readFileSync(file, "latin1"))
        .join();
    const given = contents(copy);
    expect(given === contents(lab.dir)).toBe(true);
    expect(layersIn(copy).map((file) => fs.statSync(file).nlink)).toEqual([1, 1]);

    forgeIn(copy);
    expect(Copy.around(copy).ledger().state.ideas.get("I001").title).toBe("Seed 0");
    const [record] = fs.readdirSync(join(copy, "ledger/inbox"));
    new Lab(copy).write({
      [`inbox/${record}`]: shift("ada/codex", "I001", "R2"),
      "ideas/I001/idea.md": `${lab.read("ideas/I001/idea.md")}More.\n`,
    });
    lab.ok("reduce", "--from", copy);
    expect(lab.read("README.md")).not.toContain("Forged");
    expect(lab.json("status").ideas[0].title).toBe("Seed 0");
  });

  test("cannot be committed, since it lies in .git", () => {
    const lab = largeLab();
    expect(lab.git("status", "--porcelain", "--ignored")).toBe("");
    expect(fs.readdirSync(lab.home)).toEqual(["config"]);
    expect(fs.existsSync(snapshotIn(lab.dir))).toBe(true);
  });
});

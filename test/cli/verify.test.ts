import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { verify } from "../../tools/index.ts";
import { canonicalJson } from "../../tools/log/canonical-json.ts";
import { signCheckpoint } from "../../tools/log/checkpoint.ts";
import { leafHash, leafHashHex, rootOf } from "../../tools/log/merkle.ts";
import { idea, Lab, record, scratch, shift } from "../support/lab.ts";

const LOG = "log/000000.jsonl";
let worked: Lab;

beforeAll(() => {
  worked = Lab.init();
  worked.land({ "inbox/a.md": idea("A"), "inbox/b.md": idea("B") });
  worked.land({ "inbox/s.md": shift("ada/claude", "I001", "M0"), "evidence/I001/n.csv": "1\n2\n3\n" });
  for (const role of ["R2", "R3"]) {
    worked.land({
      "inbox/s.md": shift("ada/claude", "I001", role),
      "ideas/I001/idea.md": `${worked.read("ideas/I001/idea.md")}${role}\n`,
    });
  }
  const anchor = {
    kind: "recompute",
    code: "evidence/I001/n.js",
    inputs: ["evidence/I001/n.csv"],
    expect: { bytes: 6 },
  };
  worked.land({
    "inbox/s.md": shift("ada/codex", "I001", "R4", { findings: [{ severity: "FATAL", summary: "Too few", anchor }] }),
    "evidence/I001/n.js": 'console.log(JSON.stringify({ bytes: readInput("evidence/I001/n.csv").length }));',
  });
});

function copy() {
  const lab = new Lab(undefined, worked.home);
  cpSync(worked.dir, lab.dir, { recursive: true });
  return lab;
}

async function withByteChanged(lab: Lab, file: string, offset: number, mask: number) {
  const whole = readFileSync(lab.path(file));
  writeFileSync(lab.path(file), whole.with(offset, whole[offset] ^ mask));
  const { diagnostics } = await verify(lab.dir).catch(({ problem }) => ({ diagnostics: [problem] }));
  writeFileSync(lab.path(file), whole);
  return diagnostics;
}

/** What a dishonest host can do: change the entries, chain them again and sign the result. */
function resign(lab: Lab, change: (entries) => void) {
  const entries = lab.entries();
  change(entries);
  const heads = new Map();
  const lines = entries.map((entry) => {
    const line = canonicalJson({ ...entry, prev: heads.get(entry.subject) ?? null });
    heads.set(entry.subject, leafHashHex(line));
    return line;
  });
  const seed = Buffer.from(readFileSync(lab.keyFiles()[0], "utf8").split(":")[1], "hex");
  const head = { origin: entries[0].data.origin, size: lines.length, root: rootOf(lines.map(leafHash)) };
  return lab.write({ [LOG]: `${lines.join("\n")}\n`, "log/checkpoint": signCheckpoint(head, seed) });
}

describe("verify", () => {
  it("needs no git and no key, and ends with what it took on trust", () => {
    const reader = new Lab();
    cpSync(worked.path(""), reader.path(""), { recursive: true });
    reader.env.PATH = "";
    expect(reader.ok("verify")).toMatch(/Taken on trust:\n- the key.*1 replay that the host ran.*host vouched/s);
    const { key } = reader.json("verify");
    expect(reader.ok("verify", "--key", key, "--replay")).not.toMatch(/- the key|that the host ran/);
  });

  it("names any file of which one byte has changed", async () => {
    const lab = copy();
    for (const file of lab.git("-C", "ledger", "ls-files").split("\n")) {
      const { length } = readFileSync(lab.path(file));
      if (length === 0) continue;
      expect(await withByteChanged(lab, file, length >> 1, 1)).toContainEqual(
        expect.objectContaining({ file: `ledger/${file}` }),
      );
    }
    lab.write({ "evidence/I001/n.csv": "1\n2\n4\n" });
    expect(lab.run("verify")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("ledger/evidence/I001/n.csv:1: error"),
    });
  });

  it("names the line of the log in which one byte has changed", async () => {
    const lab = copy();
    const log = readFileSync(lab.path(LOG));
    const property = fc.asyncProperty(fc.nat(log.length - 1), fc.constantFrom(1, 2, 32, 128), async (offset, mask) => {
      const line = log.toString("latin1", 0, offset).split("\n").length;
      expect(await withByteChanged(lab, LOG, offset, mask)).toContainEqual(
        expect.objectContaining({ file: `ledger/${LOG}`, line }),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 600 });
  });

  it("finds a missing file, an unknown one and an unsigned line, and passes over the inbox", () => {
    const lab = copy().write({ "inbox/next.md": "anything" });
    expect(lab.run("verify").status).toBe(0);
    rmSync(lab.write({ "ideas/I001/shifts/S099.md": "" }).path("ideas/I002/idea.md"));
    expect(lab.json("verify").diagnostics.map(({ rule }) => rule)).toEqual(["file-hash", "stray-file"]);
    const old = lab.git("show", "HEAD~1:ledger/log/checkpoint");
    expect(lab.write({ "log/checkpoint": `${old}\n` }).run("verify").stdout).toContain("it is not signed");
  });

  it("catches a host that signs an effect which the rules do not give", () => {
    const lab = resign(copy(), (entries) => entries.at(-1).effects.pop());
    expect(lab.json("verify").diagnostics).toMatchObject([{ rule: "decision", entry: lab.entries().length - 1 }]);
  });

  it("catches a false replay only with --replay", () => {
    const lab = resign(copy(), (entries) => {
      const [replay] = Object.values<{ run: { sha256: string } }>(entries[entries.at(-1).tx].data.observed.replays);
      replay.run.sha256 = "0".repeat(64);
    });
    expect(lab.run("verify").status).toBe(0);
    expect(lab.json("verify", "--replay").diagnostics).toMatchObject([{ rule: "replay" }]);
  });

  it("says what became of a run that the host's clock ended, and takes it on trust", () => {
    const lab = resign(copy(), (entries) => {
      const [replay] = Object.values<{ emptied: object }>(entries[entries.at(-1).tx].data.observed.replays);
      replay.emptied = { ended: "time", message: "evidence/I001/n.js ran for longer than the limit of 10 s." };
    });
    expect(lab.json("verify", "--replay")).toMatchObject({
      ok: true,
      replayed: 0,
      diagnostics: [{ rule: "replay-time", level: "warning" }],
      trusted: expect.arrayContaining(["1 replay that ran out of time on the host or here"]),
    });
  });

  it("proves with --since that history was only appended to", () => {
    const lab = copy();
    const saved = join(scratch(), "checkpoint");
    writeFileSync(saved, lab.read("log/checkpoint").replaceAll("\n", "\r\n"));
    lab.land({ "inbox/c.md": idea("C") });
    expect(lab.run("verify", "--since", saved).status).toBe(0);
    lab.git("reset", "--quiet", "--hard", "HEAD~2");
    expect(lab.run("verify", "--since", saved).stdout).toContain("the earlier checkpoint already had");
    lab.write({ "inbox/c.md": idea("C"), "inbox/d.md": idea("D") }).ok("reduce", "--fork");
    expect(lab.run("verify", "--since", saved)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("rewrote history"),
    });
    expect(lab.run("verify", "--since", "nowhere").status).toBe(2);
  });

  it("refuses a ledger of a newer format, and so does reduce", () => {
    const lab = resign(copy(), (entries) => Object.assign(entries[entries.at(-1).tx].data, { format: 2 }));
    lab.git("commit", "--quiet", "--all", "--amend", "--no-edit");
    expect([lab.json("verify").error.rule, lab.json("reduce").error.rule]).toEqual(["newer-format", "newer-format"]);
  });
});

describe("rotate", () => {
  it("hands over to a new key, which the old one vouches for and cannot stand in for", () => {
    const lab = Lab.init();
    const [oldFile] = lab.keyFiles();
    const old = lab.json("verify").key;
    const saved = join(scratch(), "checkpoint");
    cpSync(lab.path("log/checkpoint"), saved);
    const { key, keyFile } = lab.json("rotate");
    expect(lab.keyFiles().sort()).toEqual([oldFile, keyFile].sort());
    lab.land({ "inbox/a.md": idea("A") });
    for (const pinned of [old, key])
      expect(lab.json("verify", "--key", pinned, "--since", saved)).toMatchObject({ ok: true, key });
    expect(lab.json("verify", "--key", worked.json("verify").key).diagnostics).toMatchObject([{ rule: "pinned-key" }]);

    const behind = lab.clone({ home: scratch() });
    behind.env.GATEBOOK_KEY = readFileSync(oldFile, "utf8");
    expect(behind.json("reduce").error.rule).toBe("wrong-key");
  });
});

describe("redact", () => {
  it("removes a file and keeps its hash, so that git's history can be purged", () => {
    const lab = Lab.init();
    lab.land({ "evidence/token.txt": "pasted by mistake\n", "inbox/a.md": idea("A") });
    lab.land({ "inbox/b.md": idea("B") });
    expect(lab.run("redact", "evidence/token.txt").status).toBe(2);
    expect(lab.ok("redact", "ledger/evidence/token.txt", "--reason", "A token")).toContain("still in git's history");
    expect(lab.has("evidence/token.txt")).toBe(false);

    lab.env.FILTER_BRANCH_SQUELCH_WARNING = "1";
    lab.git("filter-branch", "--index-filter", "git rm -q --cached --ignore-unmatch ledger/evidence/token.txt", "main");
    expect(lab.git("log", "--format=%H", "main", "--", "ledger/evidence")).toBe("");
    expect(lab.write({ "inbox/c.md": idea("C") }).json("reduce").submissions).toMatchObject([{ ids: ["I003"] }]);
    expect(lab.json("verify", "--replay").trusted).toContain("the contents of 1 redacted file");
  });

  it("names the fields that the log keeps, and repeats none of their values", () => {
    const lab = Lab.init();
    lab.land({ "inbox/a.md": record({ kind: "thread", agent: "ada", title: "Hunter2?" }, "So.\n") });
    const said = lab.ok("redact", "threads/T001/thread.md", "--reason", "A password");
    expect(said).toMatch(/keeps these fields of T001, which cannot be removed.*`title`/);
    expect(said).not.toContain("Hunter2");
  });

  it("is the way on when a file was purged first", () => {
    const lab = Lab.init();
    lab.land({ "evidence/token.txt": "pasted by mistake\n" });
    lab.git("rm", "--quiet", "ledger/evidence/token.txt");
    lab.git("commit", "--quiet", "--amend", "--no-edit");
    rmSync(join(lab.dir, ".git/gatebook"), { recursive: true });
    expect(lab.json("reduce").error.rule).toBe("lost-file");
    lab.run("redact", "evidence/token.txt", "--reason", "A token");
    expect(lab.run("verify").status).toBe(0);
  });
});

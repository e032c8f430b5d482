import fs from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { adoptJobs } from "../../tools/runner/jobs.ts";
import { readBack } from "../../tools/runner/read-back.ts";
import { secretsIn } from "../../tools/runner/secrets.ts";
import { idea, Lab, scratch } from "../support/lab.ts";

let lab: Lab;
let pristine: string;

beforeAll(() => {
  lab = Lab.init();
  lab.land({ "inbox/1.md": idea("One"), "inbox/2.md": idea("Two"), "evidence/I002/other.csv": "2\n" });
  pristine = join(scratch(), "copy");
  lab.ok("pack", "i1", "r2", "--as", "ada/codex", "--out", pristine);
});

function after(change: (at: (path: string) => string) => void) {
  const root = join(scratch(), "copy");
  fs.cpSync(pristine, root, { recursive: true });
  const manifest = JSON.parse(fs.readFileSync(join(root, ".gatebook/manifest.json"), "utf8"));
  change((path) => join(root, path));
  const { offer, proved } = readBack(root, manifest);
  return { proved, changes: offer.changes.map(({ type, path }) => `${type} ${path}`), offer };
}

test("`pack` prints what the copy holds, and names the cells that there are", () => {
  expect(lab.ok("pack", "I001:R2", "--as", "ada/codex")).toBe(fs.readFileSync(join(pristine, "PACK.md"), "utf8"));
  expect(fs.existsSync(join(pristine, "ledger/evidence/I002"))).toBe(false);
  expect(lab.run("pack", "I001", "R4")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("can take M0 or R2"),
  });
  expect(lab.run("pack", "I009", "R2").stderr).toContain("there is no idea I009");
});

test("`reduce` in a copy says that there is no need", () => {
  expect(lab.run("-C", pristine, "reduce")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("scratch copy"),
  });
});

test("only a record proves work, and litter is no change", () => {
  const { proved, changes, offer } = after((at) => {
    fs.appendFileSync(at("ledger/ideas/I001/idea.md"), "More.\n");
    for (const folder of ["ledger/inbox/__pycache__", ".codex"]) fs.mkdirSync(at(folder));
    for (const file of ["ledger/inbox/__pycache__/x.pyc", "ledger/.DS_Store", "scratch/try.js"])
      fs.writeFileSync(at(file), "");
  });
  expect([proved, changes, offer.outside]).toEqual([false, ["file inbox/record.md", "file ideas/I001/idea.md"], []]);
});

test("no link is followed, whether to a file, to a folder or by a second name", () => {
  const outside = scratch();
  fs.writeFileSync(join(outside, "idea.md"), "private");
  const linked = after((at) => {
    fs.rmSync(at("ledger/ideas/I001"), { recursive: true });
    fs.symlinkSync(outside, at("ledger/ideas/I001"));
    fs.linkSync(join(outside, "idea.md"), at("ledger/inbox/hard.md"));
  });
  expect(linked.changes).toEqual(expect.arrayContaining(["irregular ideas/I001", "irregular inbox/hard.md"]));
  expect(linked.offer.changes.map(({ bytes }) => String(bytes))).not.toContain("private");
  const moved = after((at) => {
    fs.rmSync(at("ledger"), { recursive: true });
    fs.symlinkSync(lab.path(""), at("ledger"));
  });
  expect([moved.proved, moved.offer.changes.every(({ type }) => type === "removed")]).toEqual([false, true]);
});

test("reading stops at the limits", () => {
  const { offer } = after((at) => {
    fs.writeFileSync(at("ledger/inbox/huge.bin"), "");
    fs.truncateSync(at("ledger/inbox/huge.bin"), 2 ** 32);
    for (let count = 0; count < 300; count++) fs.writeFileSync(at(`ledger/inbox/z${count}.md`), "x");
  });
  expect(offer.changes).toHaveLength(201);
  expect(offer.changes.find(({ path }) => path === "inbox/huge.bin")).toMatchObject({
    size: 2 ** 32,
    bytes: undefined,
  });
});

test.each(["utf8", "hex", "base64"] as const)("a secret is found as %s, in a file or in a name", (encoding) => {
  const value = "made-up-secret-01234";
  const spelt = Buffer.from(`${value}\n`).toString(encoding).trim();
  const { offer } = after((at) => {
    fs.writeFileSync(at("ledger/inbox/note.md"), `one\n${spelt}`);
    fs.writeFileSync(at(spelt), "");
  });
  const found = secretsIn(offer, [["MODEL_KEY", value]]);
  expect(found).toMatchObject([{ file: "ledger/inbox/note.md", line: 2 }, { file: "ledger/" }]);
  expect(JSON.stringify(found)).not.toContain(spelt);
});

test.each(["K=", "KE=", "KEY="])("a secret is found in base64 after %s", (lead) => {
  const value = "made-up-secret-01234";
  const { offer } = after((at) => fs.writeFileSync(at("ledger/inbox/note.md"), btoa(`${lead}${value};`)));
  expect(secretsIn(offer, [["MODEL_KEY", value]])).toHaveLength(1);
});

test("`check` says so if the copy's manifest is spoilt", () => {
  const root = join(scratch(), "copy");
  fs.cpSync(pristine, root, { recursive: true });
  fs.writeFileSync(join(root, ".gatebook/manifest.json"), "{");
  expect(lab.json("-C", root, "check").error).toMatchObject({ rule: "usage" });
});

test("a job whose note a power cut emptied is set aside with its work, and litter beside it is passed over", () => {
  const folder = scratch();
  fs.mkdirSync(join(folder, "jobs/one/copy-1"), { recursive: true });
  for (const file of [".DS_Store", "one/job.json", "one/held-by-nobody"])
    fs.writeFileSync(join(folder, "jobs", file), "");
  expect([adoptJobs(folder), fs.existsSync(join(folder, "kept/one/copy-1"))]).toEqual([[], true]);
});

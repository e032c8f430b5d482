// format-1.tar.gz is a ledger as the first release wrote it: the scripted example, then one of each remaining kind, an
// agent's signature, a redaction and a rotation. Its key guards nothing. Never make it again: add another for a new format.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { idea, Lab, scratch } from "../support/lab.ts";

const KINDS = `act ballot brief canary challenge champion comparison consequence coverage cull departure digest draft
  evidence evidence-file fact-schema forecast genesis heavy housekeeping hypothesis idea meta noop outcome pass person
  policy question redact refutation rescore resolution reveal revision rotate ruling shift signal submission thread
  verification withdrawal`.split(/\s+/);

const frozen = scratch();
execFileSync("tar", ["-xzf", "-"], { cwd: frozen, input: readFileSync(new URL("format-1.tar.gz", import.meta.url)) });
const textOf = (name: string) => readFileSync(join(frozen, name), "utf8");

function thawed() {
  const lab = new Lab();
  cpSync(join(frozen, "ledger"), join(lab.dir, "ledger"), { recursive: true });
  Object.assign(lab.env, { GATEBOOK_KEY: textOf("throwaway.key"), GATEBOOK_NOW: textOf("frozen-at") });
  lab.git("init", "--quiet", "--initial-branch=main");
  return lab;
}

test("it holds every kind of entry of format 1", () => {
  const kinds = thawed()
    .entries()
    .map(({ kind }) => kind);
  expect([...new Set(kinds)].sort()).toEqual(KINDS);
});

test("it verifies, with its anchors replayed, and so does a thread's record from it", () => {
  const lab = thawed();
  expect(lab.json("verify", "--replay")).toMatchObject({ ok: true, size: lab.entries().length, replayed: 28 });
  expect(lab.json("verify", join(frozen, "T002.json")).ok).toBe(true);
});

test("it gives the state that it gave then", () => {
  expect(thawed().json("status")).toMatchObject(JSON.parse(textOf("status.json")));
});

test("it can be written to, although its views were worded by another release", () => {
  const lab = thawed();
  const before = lab.entries();
  lab.write({ "ideas/I001/README.md": "# Other words\n" });
  rmSync(lab.path("TRUST_TABLE.md"));
  lab.commit("The ledger as it was");
  expect(lab.land({ "inbox/a.md": idea("Later", "host") }).ids).toEqual(["I015"]);
  expect(lab.entries().slice(0, before.length)).toEqual(before);
  const since = join(frozen, "ledger/log/checkpoint");
  expect(lab.json("verify", "--since", since)).toMatchObject({ ok: true, diagnostics: [] });
});

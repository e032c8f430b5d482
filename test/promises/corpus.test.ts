import { describe, expect, test } from "vitest";
import { measureAgain } from "../../tools/audit/measures.ts";
import { decideAgain } from "../../tools/audit/transactions.ts";
import { writtenBy } from "../../tools/core/entry.ts";
import { DEFAULT_POLICY } from "../../tools/core/generated/default-policy.ts";
import { NEWEST_RULES } from "../../tools/core/rule-sets.ts";
import { auditFile, rulesThatDecided } from "../../tools/ledger/audit.ts";
import { filesInLog } from "../../tools/store/mismatches.ts";
import { CORPORA, openCorpus } from "./corpus.ts";

describe.each(CORPORA)("the corpus %s", (corpus) => {
  const { logs, files } = openCorpus(corpus);
  const entriesOf = (name) => logs[name].map((line) => JSON.parse(line));
  const bytesOf = (sha256) => (sha256 in files ? Buffer.from(files[sha256]) : undefined);

  test.each(Object.keys(logs))("%s is decided, read and measured as it was", async (name) => {
    const entries = entriesOf(name);
    const decided = decideAgain(entries, false);
    expect(decided.message).toBeUndefined();
    expect(decided.state.size).toBe(entries.length);

    const misread = entries.flatMap((entry) => {
      const bytes = bytesOf(writtenBy(entry).sha256);
      return (bytes && auditFile(entry, bytes, DEFAULT_POLICY.limits, rulesThatDecided(entry, entries))) ?? [];
    });
    expect(misread).toEqual([]);

    const present = filesInLog(entries);
    const read = (paths) => paths.map((path) => bytesOf(present.get(path)?.sha256));
    expect(await measureAgain(read, entries, decided.state)).toEqual([]);
  });
});

describe("the audit fails", () => {
  const { logs } = openCorpus("rules-1");
  const altered = (from, to) => {
    const entries = logs["conveyor/anchors"].map((line) => JSON.parse(line.replace(from, to)));
    return decideAgain(entries, false).message;
  };

  test("a transaction that names other rules than its ledger's", () => {
    expect(altered('"rules":1', '"rules":2')).toContain("it names rules 2, and its ledger is on rules 1");
  });

  test("a rules 1 sentence in other words", () => {
    expect(altered("does not match", "differs")).toMatch(/its effects\.\d+\.fault is not what the rules give/);
  });
});

test("the schema, which editors and the reference show, has the defaults of the newest rules", () => {
  expect(DEFAULT_POLICY).toMatchObject(NEWEST_RULES.defaults);
});

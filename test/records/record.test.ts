import fc from "fast-check";
import { expect, test } from "vitest";
import { hasErrors } from "../../tools/core/diagnostic.ts";
import { DEFAULT_POLICY } from "../../tools/core/generated/default-policy.ts";
import { logLineFault } from "../../tools/records/log-line.ts";
import { readPolicy } from "../../tools/records/policy.ts";
import { type AnyRecord, recordDigest, writeRecord } from "../../tools/records/record.ts";
import { referencesIn, withValues } from "../../tools/records/references.ts";
import { IDEA, limits, read, readFile, rendered, SHIFT } from "./reading.ts";

const CANONICAL = `---
kind: shift
agent: ada/claude
idea: I021
role: R6-lite
findings:
  - severity: FATAL
    summary: "1984"
    anchor:
      kind: recompute
      code: evidence/count.js
      inputs:
        - evidence/é.csv
      expect:
        count: 47
        digest: "1234e567"
x-note: kept
---

Body  \twith its spaces
---
`;
const TYPED = `---
X-note: kept
Role: r6 lite
KIND: Shift
idea: i21
agent: Ada/Claude
blocked:
score: null
handoff: { done: , found: , next: }
findings:
  -
  - anchor:
      expect: { digest: 1234e567, count: 47.0 }
      Kind: RECOMPUTE
      inputs: ./evidence/e\u0301.csv
      code: ledger\\evidence\\count.js
    summary: 1984
    severity: fatal
---

Body  \twith its spaces
---
`;

function canonical(text: string) {
  const { record, diagnostics } = readFile(text);
  expect(diagnostics).toEqual([]);
  return record && { text: writeRecord(record.data, record.body), digest: recordDigest(record.data, record.body) };
}

test("a record has one form and one digest, however it was typed and saved", () => {
  const saved = fc.tuple(
    fc.constantFrom(CANONICAL, TYPED),
    fc.constantFrom("", "\uFEFF"),
    fc.constantFrom("", "\n", " \n\t\n", "\n".repeat(200)),
    fc.constantFrom("---", "--- \t"),
    fc.constantFrom("\n", "\r\n", "\r"),
  );
  fc.assert(
    fc.property(saved, ([text, mark, above, fence, end]) => {
      const fenced = text.replace("---", fence).replace("\n---", `\n${fence}`);
      expect(canonical(mark + (above + fenced).replaceAll("\n", end))).toEqual({
        ...canonical(CANONICAL),
        text: CANONICAL,
      });
    }),
    { seed: 1 },
  );
});

const PIECES = [
  ..."\n\n  \t\r#:-'\"\\[]{},&*!|>?%@`~a1.\0\u001b\u0085\u00a0\u2028\uFEFF",
  "---",
  "...",
  "null",
  "True",
  "e5",
  "0x",
];
const text = fc.oneof(fc.string({ unit: fc.constantFrom(...PIECES) }), fc.string({ unit: "binary" }));
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(null, true, false, 1e20, 2 ** 53, -1e21, 5e-324),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
    fc.array(tie("json"), { maxLength: 3 }),
    fc.dictionary(text, tie("json"), { maxKeys: 3 }),
  ),
}));

test("whatever is written reads back the same", () => {
  const prose = text.filter((words) => words.trim() !== "");
  fc.assert(
    fc.property(json, text, prose, text, (value, key, blocked, body) => {
      const data = { kind: "shift", agent: "ada", role: "R4", blocked, [`x-${key}`]: value } as AnyRecord;
      const { record, diagnostics } = readFile(writeRecord(data, body.replaceAll("\0", "")));
      expect(diagnostics).toEqual([]);
      expect(record?.data).toEqual(data);
      expect(record?.body).toBe(body.replaceAll("\0", "").replaceAll(/\r\n?/g, "\n"));
    }),
    { seed: 2, numRuns: 1500 },
  );
});

test("a damaged record gives an error on one of its lines, or a record whose canonical form is stable", () => {
  const edit = fc.tuple(fc.nat(TYPED.length), fc.nat(6), fc.constantFrom("", "/", "./", ...PIECES));
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
      const damaged = edits.reduce((was, [at, cut, put]) => was.slice(0, at) + put + was.slice(at + cut), TYPED);
      const { record, diagnostics } = readFile(damaged);
      for (const { line } of diagnostics) expect(line).toBeLessThanOrEqual(damaged.split(/[\r\n]/).length);
      if (!record) return hasErrors(diagnostics);
      const written = writeRecord(record.data, record.body);
      return canonical(written)?.text === written;
    }),
    { seed: 3, numRuns: 1500 },
  );
});

test("a file of blank lines within the size limit is read", () => {
  expect(read(`${IDEA}${"\n".repeat(250_000)}`).record?.data).toMatchObject({ title: "Pulsations" });
});

test("where the schema gives no type, only what survives as a number becomes one", () => {
  const { record } = read(
    `${IDEA}x-a: [1.5e39, -0, .5, True, null, "1", no, 007, .inf, 1e-999, 12:30, 9007199254740993]`,
  );
  expect(record?.data).toMatchObject({
    "x-a": [1.5e39, 0, 0.5, true, null, "1", "no", "007", ".inf", "1e-999", "12:30", "9007199254740993"],
  });
});

test("a pointer is located on its line, or on its nearest parent's", () => {
  const { record } = readFile(`\n${CANONICAL}`);
  expect(record?.locate("/findings/0/anchor/code")).toEqual({ line: 12, excerpt: "      code: evidence/count.js" });
  expect(record?.locate("/findings/0/gate").line).toBe(8);
  expect(record?.bodyLine).toBe(20);
});

test("the path supplies a missing kind", () => {
  expect(read("name: no\nsplit: Yes", "person").record?.data).toEqual({ kind: "person", name: "no", split: true });
});

test("references are found by the schema and replaced in a copy", () => {
  const data = read(`${IDEA}depends_on: [i1, ledger/inbox/first.md]`).record?.data as AnyRecord;
  expect(referencesIn(data)).toEqual([
    { pointer: "/dependsOn/0", value: "I001", letters: ["I"] },
    { pointer: "/dependsOn/1", value: "first.md", letters: ["I"] },
  ]);
  expect(withValues(data, { "/dependsOn/1": "I002" })).toEqual({ ...data, dependsOn: ["I001", "I002"] });
  expect(data).toMatchObject({ dependsOn: ["I001", "first.md"] });
  expect(referencesIn(read(SHIFT).record?.data as AnyRecord)).toEqual([]);
});

const policyOf = (yaml: string) => readPolicy("ledger/ledger.yaml", Buffer.from(yaml), limits);

test("a policy gets its defaults, shorthands and spellings", () => {
  const { policy, locate } = policyOf(
    "---\nName: Lab\nowners: Ada\nlimits:\nx-a: 1\ngates: [Novelty]\nroles:\n  r4: { tier: 2 }",
  );
  expect(policy).toEqual({
    ...DEFAULT_POLICY,
    name: "Lab",
    owners: ["ada"],
    gates: [{ name: "novelty" }],
    roles: { R4: { tier: 2 } },
  });
  expect(locate("/roles/R4/tier").line).toBe(8);
});

test("a policy's faults come all at once", () => {
  expect(rendered(policyOf("name: Lab\nowners: []\nlimits:\n  recordKB: 1"))).toBe(
    "2 error wrong-length: `owners` has too few items. Give it at least 1.\n" +
      '4 error unknown-key: The key "recordKB" is not known here. Did you mean `recordKiB`?',
  );
});

test("a line of the log is checked against its schema", () => {
  const head = { seq: 0, tx: 0, at: "2026-07-26T08:09:00Z", kind: "origin", id: null, subject: "ledger", prev: null };
  const line = { ...head, by: null, data: {}, measured: {}, files: {}, effects: [] };
  expect(logLineFault(line)).toBeUndefined();
  expect(logLineFault({ ...line, seq: -1 })).toBe("/seq must be >= 0");
  expect(logLineFault(null)).toBe("the entry must be object");
});

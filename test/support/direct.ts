import { expect } from "vitest";
import { nextId, rulesOf } from "../../tools/core/state.ts";
import { apply } from "../../tools/ledger/apply.ts";
import { decide } from "../../tools/ledger/decide.ts";
import { filedKindOf } from "../../tools/ledger/kinds.ts";
import { measuresOf } from "../../tools/ledger/measures.ts";
import { sha256Hex } from "../../tools/log/digest.ts";
import { writeRecord } from "../../tools/records/record.ts";

/** Lands records of one id letter through the real rules, skipping the YAML parser, for tests that need thousands. */
export function landDirectly(lab, records, body = "Reasons.") {
  const changes = records.map((record, index) => {
    const kind = filedKindOf(record.kind);
    const id = nextId(lab.state, kind.letter, index);
    const logged = kind.logged(record, body, measuresOf(rulesOf(lab.state)));
    const { subject, path } = kind.place(logged.data, id);
    const text = writeRecord(record, body);
    lab.files.set(path, new TextEncoder().encode(text));
    return { kind: record.kind, id, subject, ...logged, files: { [path]: sha256Hex(text) } };
  });
  const submission = {
    source: "test",
    authority: { via: "working-tree" },
    rules: rulesOf(lab.state).number,
    base: lab.state.size,
    signatures: [],
    unchanged: {},
    changes,
  };
  const decision = decide(lab.state, submission, { replays: {} }, lab.now);
  expect(decision.objections).toEqual([]);
  for (const entry of decision.entries) apply(lab.state, entry);
  return changes.map(({ id }) => id);
}

import { statSync, writeFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { stringify } from "yaml";
import { GatebookError, hasErrors } from "../../core/diagnostic.ts";
import { isReplayed } from "../../core/inputs.ts";
import { policyOf } from "../../core/state.ts";
import { ONLY_IN_A_THREAD, type Tried, tryAnchor } from "../../observer/try-anchor.ts";
import { anchorsWrittenIn } from "../../records/anchors.ts";
import { readText } from "../../records/text.ts";
import { LEDGER } from "../../store/log-files.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { readNamedFile } from "../named-file.ts";
import { oneLine, renderDiagnostic } from "../terminal.ts";

export async function run({
  dir,
  args: [name = ""],
  options,
}: Call<{ input?: string[]; runtime?: string }>): Promise<Reply> {
  const ledger = openLedger(dir);
  const inLedger = (typed: string): string => {
    const found = [resolve(dir, typed), join(ledger.root, LEDGER, typed)].find((file) =>
      statSync(file, { throwIfNoEntry: false })?.isFile(),
    );
    return found ? relative(join(ledger.root, LEDGER), found).replaceAll(sep, "/") : typed;
  };
  const path = inLedger(name);
  const { recordKiB, evidenceMiB } = policyOf(ledger.state).limits;
  const isRecord = /\.md$/i.test(path);
  const mend = "Name a record, or an anchor's code under ledger/evidence/.";
  const bytes = readNamedFile(join(ledger.root, LEDGER, path), isRecord ? recordKiB : evidenceMiB * 1024, mend);
  if (isRecord) return replayRecord(ledger, path, bytes);
  const draft = {
    kind: "recompute",
    code: path,
    runtime: options.runtime,
    inputs: (options.input ?? []).map(inLedger),
    expect: {},
  } as const;
  const tried = await tryAnchor(ledger.state, draft, ledger.read);
  const ran = Object.keys("expect" in tried.anchor ? (tried.anchor.expect ?? {}) : {}).length > 0;
  const text = [
    ...(ran ? [stringify({ anchor: tried.anchor }).trimEnd()] : []),
    ...(tried.fault ? [`It would not hold: ${oneLine(tried.fault)}`] : []),
  ];
  return { json: { anchors: [tried] }, text: text.join("\n"), failed: fails(tried) };
}

/** A filed record never changes, so there its anchors are only run and compared. */
async function replayRecord({ root, state, read }: Ledger, path: string, bytes: Uint8Array): Promise<Reply> {
  const [file, place] = [join(root, LEDGER, path), relative(root, join(root, LEDGER, path))];
  const { text, diagnostics } = readText(place, bytes);
  const record = text === undefined ? diagnostics[0] : anchorsWrittenIn(place, text, policyOf(state).limits);
  if (!record || "rule" in record) throw new GatebookError(record as never);
  const faults = record.anchors.flatMap((each) => each.diagnostics);
  if (hasErrors(faults))
    return { json: { anchors: [], diagnostics: faults }, text: faults.map(renderDiagnostic).join("\n"), failed: true };

  const isFiled = state.files.get(path) !== undefined;
  const results: (Tried & { line: number })[] = [];
  for (const { anchor, line, fill } of record.anchors) {
    if (!anchor || !isReplayed(anchor)) continue;
    const tried = await tryAnchor(state, anchor, read, { asWritten: isFiled });
    const [field, value] = expectationOf(tried);
    if (tried.anchor !== anchor) fill(field, value);
    results.push({ line, ...tried });
  }
  if (!results.length)
    throw new GatebookError({
      rule: "no-anchor",
      file: place,
      message: "this record has no anchor to run",
      mend: "Add `anchor` with its `kind`, `code` and `inputs`.",
    });
  if (!isFiled) writeFileSync(file, record.text());
  const lines = results.map((tried) => {
    const [field, value] = expectationOf(tried);
    return oneLine(
      `${place}:${tried.line}: ${tried.fault ? `would not hold: ${tried.fault}` : `holds${value ? `, with ${field}: ${JSON.stringify(value)}` : ""}`}`,
    );
  });
  return { json: { anchors: results }, text: lines.join("\n"), failed: results.some(fails) };
}

function expectationOf({ anchor }: Tried): ["expect" | "sha256", unknown] {
  return "expect" in anchor ? ["expect", anchor.expect] : ["sha256", "sha256" in anchor ? anchor.sha256 : undefined];
}

function fails({ fault }: Tried): boolean {
  return fault !== null && fault !== ONLY_IN_A_THREAD;
}

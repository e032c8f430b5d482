import { statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringify } from "yaml";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import { policyOf } from "../../core/state.ts";
import { faultInWords, ONLY_IN_A_THREAD, type Tried, tryAnchor } from "../../observer/try-anchor.ts";
import { triedRecordInWords, tryRecord } from "../../observer/try-record.ts";
import { triedTestInWords, tryFrozenTest } from "../../observer/try-test.ts";
import { readText } from "../../records/text.ts";
import { LEDGER } from "../../store/log-files.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import { pathFrom } from "../../system/paths.ts";
import type { Call, Reply } from "../command.ts";
import { readNamedFile } from "../named-file.ts";
import { oneLine, renderDiagnostic } from "../terminal.ts";

export async function run({
  dir,
  args: [name = ""],
  options,
}: Call<{ input?: string[]; runtime?: string; test?: string; idea?: string; uses?: string[] }>): Promise<Reply> {
  const ledger = openLedger(dir);
  const inLedger = (typed: string): string => {
    const found = [resolve(dir, typed), join(ledger.root, LEDGER, typed)].find((file) =>
      statSync(file, { throwIfNoEntry: false })?.isFile(),
    );
    return found ? pathFrom(join(ledger.root, LEDGER), found) : typed;
  };
  const path = inLedger(name);
  const { recordKiB, evidenceMiB } = policyOf(ledger.state).limits;
  const isRecord = /\.md$/i.test(path);
  const mend = "Name a record, or an anchor's code under ledger/evidence/.";
  const bytes = readNamedFile(join(ledger.root, LEDGER, path), isRecord ? recordKiB : evidenceMiB * 1024, mend);
  const { test, idea, runtime, uses = [], input = [] } = options;
  if (test === undefined && (idea || uses.length))
    throw wrongCall("--idea and --uses go with --test.", "Add --test with the name of a frozen test.");
  if (test !== undefined && (isRecord || input.length))
    throw wrongCall(
      "--test takes a file of code, and the test names its inputs.",
      "Name only the code, or leave --test out.",
    );
  if (isRecord) return replayRecord(ledger, path, bytes);
  if (test !== undefined) {
    const tried = await tryFrozenTest(
      ledger.state,
      { test, idea, code: path, runtime, uses: uses.map(inLedger) },
      ledger.read,
    );
    return { json: { anchors: [tried] }, text: oneLine(triedTestInWords(tried)), failed: fails(tried) };
  }
  // A worker's throwaway script is run as if it were evidence.
  const code = path.replace(/^\.\.\/(?=scratch\/)/, "evidence/");
  const draft = {
    kind: "recompute",
    code,
    runtime,
    inputs: input.map(inLedger),
    expect: {},
  } as const;
  const tried = await tryAnchor(ledger.state, draft, (each) => ledger.read(each === code ? path : each));
  const ran = Object.keys("expect" in tried.anchor ? (tried.anchor.expect ?? {}) : {}).length > 0;
  const text = [
    ...(ran ? [stringify({ anchor: tried.anchor }).trimEnd()] : []),
    ...(code === path ? [] : ["To use it in a record, first move it under ledger/evidence/."]),
    ...(tried.fault ? [`It ${oneLine(faultInWords(tried.fault))}`] : []),
  ];
  return { json: { anchors: [tried] }, text: text.join("\n"), failed: fails(tried) };
}

async function replayRecord({ root, state, read }: Ledger, path: string, bytes: Uint8Array): Promise<Reply> {
  const [file, place] = [join(root, LEDGER, path), pathFrom(root, join(root, LEDGER, path))];
  const { text, diagnostics } = readText(place, bytes);
  if (text === undefined) throw new GatebookError(diagnostics[0] as never);
  const { filled, ...json } = await tryRecord(state, { file: place, text, landedAt: state.files.get(path)?.seq }, read);
  if (json.diagnostics) return { json, text: json.diagnostics.map(renderDiagnostic).join("\n"), failed: true };
  if (filled) writeFileSync(file, filled);
  return {
    json,
    text: triedRecordInWords(place, json),
    failed: [...json.anchors, ...(json.figures ?? [])].some(fails),
  };
}

function fails({ fault }: Pick<Tried, "fault">): boolean {
  return fault !== null && fault !== ONLY_IN_A_THREAD;
}

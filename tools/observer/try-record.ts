// Runs all the code that a record names: its anchors, its results, its figures and its verdicts' code.

import type { Idea } from "../conveyor/state.ts";
import { nameOfTest } from "../conveyor/tests/freeze.ts";
import { requiresOf } from "../conveyor/tests/spec.ts";
import type { Test } from "../conveyor/tests/state.ts";
import { type Diagnostic, GatebookError, hasErrors } from "../core/diagnostic.ts";
import { oneLine } from "../core/diagnostic-text.ts";
import type { Mark, ShiftRecord } from "../core/generated/types.ts";
import { isReplayed, type ReplayedAnchor } from "../core/inputs.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import type { TestSpec } from "../core/test.ts";
import { counted, listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { anchorsWrittenIn } from "../records/anchors.ts";
import { codeWrittenIn } from "../records/written-code.ts";
import type { Read } from "./draft-files.ts";
import { faultInWords, type Tried, tryAnchor } from "./try-anchor.ts";
import { type TriedFigure, tryFigure } from "./try-figure.ts";
import { anchorFor, type TriedTest, triedTestInWords, tryTest } from "./try-test.ts";

export interface TriedRecord {
  anchors: ((Tried | TriedTest) & { line: number })[];
  figures?: (TriedFigure & { line: number })[];
  /** What kept it from being run. */
  diagnostics?: Diagnostic[];
  /** The record's text, if an anchor in it was filled in. */
  filled?: string;
}

/** `landedAt` is the entry that filed it. A filed record never changes, so its anchors are only run and compared. */
export async function tryRecord(
  state: State,
  { file, text, landedAt }: { file: string; text: string; landedAt?: number },
  read: Read,
): Promise<TriedRecord> {
  const { limits } = policyOf(state);
  const record = anchorsWrittenIn(file, text, limits);
  if ("rule" in record) throw new GatebookError(record);
  const written = rulesOf(state).tests ? codeWrittenIn(file, text, limits) : undefined;
  const diagnostics = [...record.anchors, ...(written ? [written] : [])].flatMap((each) => each.diagnostics);
  if (hasErrors(diagnostics)) return { anchors: [], diagnostics };

  const anchors: TriedRecord["anchors"] = [];
  const figures: TriedRecord["figures"] = [];
  const { shift, lineOf } = written ?? {};
  if (shift && lineOf) {
    for (const { pointer, run } of runsOf(state, shift, landedAt ?? Infinity, read)) {
      const line = lineOf(pointer);
      anchors.push({ line, ...(await placed(file, line, run)) });
    }
    for (const [index, figure] of (shift.figures ?? []).entries()) {
      const line = lineOf(`/figures/${index}`);
      figures.push({ line, ...(await placed(file, line, () => tryFigure(state, figure, read))) });
    }
  }
  let isFilled = false;
  for (const { anchor, line, fill } of record.anchors) {
    if (!anchor || !isReplayed(anchor)) continue;
    const tried = await placed(file, line, () => tryWritten(state, anchor, read, landedAt !== undefined));
    if (tried.anchor !== anchor) fill(...expectationOf(tried));
    isFilled ||= tried.anchor !== anchor;
    anchors.push({ line, ...tried });
  }
  if (anchors.length || figures.length)
    return { anchors, ...(figures.length > 0 && { figures }), ...(isFilled && { filled: record.text() }) };
  const result = rulesOf(state).tests ? "Add `results: [{ test, code }]`, or" : "Add";
  throw new GatebookError({
    rule: "no-anchor",
    file,
    message: "this record has no anchor to run",
    mend: `${result} \`anchor\` with its \`kind\`, \`code\` and \`inputs\`.`,
  });
}

/** An anchor of any kind. A `test` holds only when it is met. */
export async function tryWritten(
  state: State,
  anchor: ReplayedAnchor,
  read: Read,
  asWritten = false,
): Promise<Tried | TriedTest> {
  if (anchor.kind !== "test") return tryAnchor(state, anchor, read, { asWritten });
  const tried = await tryTest(state, anchor, read);
  return tried.is === "missed" ? { ...tried, fault: "an anchor holds only if its test is met" } : tried;
}

export function triedRecordInWords(file: string, { anchors, figures = [] }: TriedRecord): string {
  const lines = anchors.map((tried) => {
    if ("is" in tried) return oneLine(`${file}:${tried.line}: ${triedTestInWords(tried)}`);
    const [field, value] = expectationOf(tried);
    return oneLine(
      `${file}:${tried.line}: ${tried.fault ? faultInWords(tried.fault) : `holds${value ? `, with ${field}: ${JSON.stringify(value)}` : ""}`}`,
    );
  });
  const drawn = figures.map(({ line, name, rows, fault }) =>
    oneLine(
      `${file}:${line}: the figure ${name} ${fault ? `cannot be drawn: ${fault}` : `has ${counted(rows, "row")}`}`,
    ),
  );
  return [...lines, ...drawn].join("\n");
}

function expectationOf({ anchor }: Tried): ["expect" | "sha256", unknown] {
  return "expect" in anchor ? ["expect", anchor.expect] : ["sha256", "sha256" in anchor ? anchor.sha256 : undefined];
}

function runsOf(
  state: State,
  shift: ShiftRecord,
  seq: number,
  read: Read,
): { pointer: string; run(): Promise<TriedTest> }[] {
  const results = (shift.results ?? []).map((field, index) => ({
    field,
    pointer: `/results/${index}`,
    test: field.test,
    find: () => testOfResult(state, shift, field.test, seq),
  }));
  const verdicts = (shift.rulings ?? []).map((field, index) => ({
    field,
    pointer: `/rulings/${index}`,
    test: field.finding,
    find: () => testOfFinding(state, shift, field.finding),
  }));
  return [...results, ...verdicts].flatMap(({ field: { code, uses, runtime }, pointer, test, find }) => {
    if (!code) return [];
    const run = async (): Promise<TriedTest> => {
      const { spec, requires } = find();
      return { test, ...(await tryTest(state, anchorFor(spec, { code, uses, runtime }), read, requires)) };
    };
    return { pointer, run };
  });
}

type Found = { spec: TestSpec; requires?: Mark[] };

function testOfResult(state: State, shift: ShiftRecord, name: string, seq: number): Found {
  const own = shift.tests?.find((each) => nameOfTest(each) === name);
  if (own?.how && own.fact) {
    const { name: _, gate, claim: _claim, decision: _decision, expect: _expect, ...spec } = own;
    const requires = seq === Infinity ? requiresOf({ state }, gate) : [];
    return { spec: { ...spec, how: own.how, fact: own.fact }, requires };
  }
  if (own)
    throw new GatebookError({
      rule: "bad-test",
      message: `"${name}" has no \`how\` or no \`fact\``,
      mend: "A test that code decides needs both.",
    });
  const idea = state.ideas.get(shift.idea ?? "");
  const test = testAt(idea, name, seq);
  if (test?.by === "code") return test;
  const names = [...(shift.tests ?? []).map(nameOfTest), ...(idea?.tests ?? []).map((each) => each.name)];
  throw new GatebookError({
    rule: "unknown-test",
    message: `${shift.idea} has no test "${name}" that code decides`,
    mend: names.length ? `Its tests are ${listed(names)}.` : "It has no frozen tests yet.",
  });
}

function testOfFinding(state: State, shift: ShiftRecord, id: string): Found {
  const finding = state.findings.get(id);
  const anchor = state.anchors.get(finding?.anchor ?? "")?.anchor;
  if (anchor?.kind === "test") {
    const { kind: _, code: _code, uses: _uses, runtime: _runtime, ...spec } = anchor;
    return { spec };
  }
  const test =
    finding && anchor?.kind === "missed" && testAt(state.ideas.get(shift.idea ?? ""), anchor.test, finding.raised.seq);
  if (test && test.by === "code") return test;
  throw new GatebookError({
    rule: "bad-verdict",
    message: finding ? `${id} has no test for this code to run` : `there is no finding ${id}`,
    mend: "Give `code` only in a verdict on a finding whose anchor is `test` or `missed`.",
  });
}

/** The test of that name as of an entry, since the design may have been repaired after it. */
function testAt(idea: Idea | undefined, name: string, seq: number): Test | undefined {
  const designs = [...(seq === Infinity ? [] : (idea?.earlierTests ?? [])), idea?.tests ?? []];
  return designs.flat().findLast((test) => test.name === name && test.frozen.seq <= seq);
}

/** Gives a fault in the record its file and line. */
async function placed<Result>(file: string, line: number, run: () => Promise<Result>): Promise<Result> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof GatebookError) || error.problem.file) throw error;
    throw new GatebookError({ ...error.problem, file, line });
  }
}

// The worker's code, in the anchors' sandbox: as a trial that prints, or as `gatebook replay` would run it.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { renderDiagnostic } from "../core/diagnostic-text.ts";
import type { RunResult } from "../core/run.ts";
import { listed, shortened } from "../core/wording.ts";
import { cachedFile } from "../observer/inputs.ts";
import { triedRecordInWords, tryRecord } from "../observer/try-record.ts";
import { triedTestInWords, tryFrozenTest } from "../observer/try-test.ts";
import { readText } from "../records/text.ts";
import { THROWN_AWAY } from "../runner/scratch.ts";
import { readConfined } from "../store/confined.ts";
import { type Copy, underLedger } from "./copy.ts";
import { type Answer, SLICE, tool } from "./tool.ts";

/** The most that a run is given unasked. */
const UNASKED_BYTES = 64 * 2 ** 20;
const JAVASCRIPT = /\.[cm]?js$/i;

interface Trial {
  path?: string;
  code?: string;
  language?: string;
  inputs?: string[];
}

export const runCode = tool({
  name: "run_code",
  description:
    "Runs code in the sandbox, which has no network and writes no file, and gives what it prints. Code names a file " +
    'as evidence/… or scratch/…, with no ledger/ in front: readInput("evidence/a.csv") in JavaScript, open(…) in ' +
    "Python. With a record's path it is `gatebook replay`: it runs all the code that the record names, with its " +
    "controls, and fills in each anchor's `expect`.",
  input: {
    path: z.string().optional().describe("A file of code, or a record. Give this or `code`."),
    code: z.string().optional(),
    language: z.string().optional().describe("javascript, python, or another runtime that your pack names."),
    inputs: z
      .array(z.string())
      .optional()
      .describe("The files that it reads. All evidence and scratch, unless stated."),
    test: z.string().optional().describe("The name of a frozen test: runs `path` as its code, with its control."),
    uses: z.array(z.string()).optional().describe("With `test`, the code's own modules."),
    save: z.string().optional().describe("A file in which to keep what it prints, such as a table or an SVG figure."),
  },
  async run(copy, input) {
    if (!input.path === !input.code) throw wrongCall("Say what to run.", "Give exactly one of `path` and `code`.");
    if (input.path && /\.md$/i.test(input.path)) return replayRecord(copy, copy.pathOf(input.path));
    if (input.test) return replayTest(copy, input.test, input, input.uses ?? []);
    const result = await runTrial(copy, input);
    if (result.ended !== "printed") return { text: result.message, failed: true };
    if (input.save) return `Wrote ${copy.write(input.save, result.output)}:\n${shortened(result.output, 500)}`;
    return shortened(result.output, SLICE) || "[It printed nothing.]";
  },
});

async function replayRecord(copy: Copy, file: string): Promise<Answer> {
  const { state, read } = copy.ledger();
  const { text, diagnostics } = readText(file, copy.read(file));
  if (text === undefined) throw new GatebookError(diagnostics[0] as never);
  const tried = await tryRecord(state, { file, text, landedAt: state.files.get(underLedger(file))?.seq }, read);
  if (tried.diagnostics) return { text: tried.diagnostics.map(renderDiagnostic).join("\n"), failed: true };
  if (tried.filled) copy.write(file, tried.filled);
  return { text: triedRecordInWords(file, tried) };
}

async function replayTest(copy: Copy, test: string, { path, language }: Trial, uses: string[]): Promise<string> {
  if (!path) throw wrongCall("A test's code must be a file.", "Write it under ledger/evidence/, and give its `path`.");
  const { state, read } = copy.ledger();
  const filed = (typed: string): string => underLedger(copy.pathOf(typed));
  const idea = state.ideas.get(copy.manifest.subject)?.id;
  const own = { code: filed(path), runtime: language?.toLowerCase(), uses: uses.map(filed) };
  return triedTestInWords(await tryFrozenTest(state, { test, idea, ...own }, read));
}

async function runTrial(copy: Copy, trial: Trial): Promise<RunResult> {
  const { sandbox: limits, runtimes } = copy.manifest.policy;
  const language = trial.language?.toLowerCase() ?? trial.path?.split(".").at(-1)?.toLowerCase() ?? "javascript";
  const runtime = runtimes.find(
    ({ name, extensions = [] }) => name === language || extensions.some((each) => each.replace(".", "") === language),
  );
  if (!runtime && language !== "javascript" && !JAVASCRIPT.test(`.${language}`)) {
    const names = listed(["javascript", ...runtimes.map(({ name }) => name)], "or");
    throw wrongCall(`This lab has no runtime for ${language}.`, `Set \`language\` to ${names}.`);
  }
  const ending = runtime ? (runtime.extensions?.[0]?.replace(".", "") ?? "txt") : "js";
  const path = trial.path ? underLedger(copy.pathOf(trial.path)) : `trial.${ending}`;
  const code = trial.path ? copy.read(trial.path) : Buffer.from(trial.code ?? "");
  const named = trial.inputs?.map((typed, index) => inputOf(copy, typed, index, Boolean(runtime)));
  const inputs = new Map(named ?? filesAtHand(copy, code.toString()));
  if (runtime) {
    const { runContained } = await import("../sandbox/contained.ts");
    const args = named?.map(([name]) => name) ?? [];
    return runContained({ path, code, inputs, limits, runtime, mounted: new Map(), args });
  }
  const modules = new Map(filesAtHand(copy, code.toString(), JAVASCRIPT));
  return (await import("../sandbox/javascript.ts")).runJavaScript({ path, code, inputs, modules, limits });
}

/** An input that is too large for git goes by its digest, under the name that an anchor's code would know. */
function inputOf(copy: Copy, typed: string, index: number, isProcess: boolean): [string, Uint8Array] {
  const digest = /^(?:sha256:)?([0-9a-f]{64})$/.exec(typed)?.[1];
  if (digest) return [isProcess ? `inputs/${index + 1}` : typed, readFileSync(cachedFile(digest))];
  return [underLedger(copy.pathOf(typed)), copy.read(typed)];
}

/** Those that the code mentions come first, in case there is no room for all. */
function filesAtHand(copy: Copy, code: string, kind = /./): [string, Uint8Array][] {
  const isMentioned = ({ path }: { path: string }): number => Number(code.includes(basename(path)));
  let room = UNASKED_BYTES;
  return ["evidence", THROWN_AWAY]
    .flatMap((folder) => copy.list(folder))
    .sort((a, b) => isMentioned(b) - isMentioned(a))
    .flatMap(({ path, size }): [string, Uint8Array][] => {
      const bytes = kind.test(path) && size <= room && readConfined(copy.root, path);
      if (!bytes) return [];
      room -= size;
      return [[underLedger(path), bytes]];
    });
}

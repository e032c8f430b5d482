// Re-run: the reducer's own sandbox and its own test of whether an anchor holds, in the reader's browser. What it
// runs, and what it compares with, come from the signed log. The page only says where in the log to look.

import { h } from "hastscript";
import { type AnchorResult, type EvaluatedAnchor, resultOf, shownFault } from "#tools/core/anchor";
import { controlledVersions } from "#tools/core/control";
import type { TestAnchor } from "#tools/core/generated/types";
import { controlledInput, inputsOf } from "#tools/core/inputs";
import { own } from "#tools/core/json";
import { inWords } from "#tools/core/messages";
import { type LoggedRun, loggedRunOf, type Replay, type ReplayRequest, replayOf } from "#tools/core/replay";
import type { Program, RunResult } from "#tools/core/run";
import { controlAsMessage, testedValue } from "#tools/core/test";
import type { LedgerEntry } from "#tools/ledger/changes";
import { canonicalJson } from "#tools/log/canonical-json";
import { digestOf, sha256Hex } from "#tools/log/digest";
import { publishedAs } from "#tools/publisher/addresses";
import { unbroken } from "#tools/publisher/typeset";
import type { RerunTask } from "#tools/report/anchor-card";
import { controlValuesInWords, valueInWords } from "#tools/report/anchors";
import { backstopSeconds } from "#tools/sandbox/backstop";
import type { Report } from "#tools/sandbox/worker";
import { anchorCard } from "../signed/anchor.ts";
import { BASE, fetched, fieldList, make, verdict } from "./dom.ts";
import { drawn, linksOn, redraw, uncheckedIn } from "./redraw.ts";
import { signedEntry, signedLog } from "./signed-log.ts";

/** An anchor and its replay, as the ledger's key signed them. */
interface Task {
  request: ReplayRequest;
  evaluated: EvaluatedAnchor;
  filing: LedgerEntry;
  /** Of a test's shuffles. */
  seed: string | undefined;
  /** Each file that the request names. */
  files: Map<string, Uint8Array>;
}

const NEVER_CHECKED = "the rest of this page; that the inputs are true; that the log's key is the owners'";

export async function rerun(button: HTMLButtonElement, output: HTMLElement): Promise<void> {
  const card = (): HTMLElement => button.closest<HTMLElement>(".anchor") ?? button;
  const task = await signedTask(card().dataset.anchor, JSON.parse(button.dataset.rerun ?? ""));
  const part = departureOf(card(), task);
  if (part) {
    const words = `: ${part} in this box was not what the log holds. The box has been drawn again from the log.`;
    return output.replaceChildren(make("p", "", verdict(false, "Failed"), words));
  }
  const { request, evaluated } = task;
  const { anchor, limits } = request;
  const path = anchor.code ?? "";
  const names = inputsOf(anchor).map(({ name }) => name);
  const program = { path, code: fileOf(task, path), limits, inputs: filesOf(task, names) };
  const replay = await (anchor.kind === "test"
    ? withControls(task, anchor, program, output)
    : withEmptied(task, program));
  const result = resultOf(request, replay);

  showBeside(card().querySelector("table"), result);
  const gist = ({ got, controls = [], fault }: AnchorResult<unknown>): string => canonicalJson([got, controls, !fault]);
  const same = gist(result) === gist(evaluated);
  const said = `. In your browser ${anchor.kind === "test" ? testOutcome(anchor, result) : anchorOutcome(result)}`;
  output.replaceChildren(
    make(
      "p",
      "",
      verdict(same, same ? "Matches the recorded replay" : "Differs from the recorded replay"),
      drawn(h("span", unbroken(said))),
    ),
    fieldList({ "not checked": [[...uncheckedIn(card()), NEVER_CHECKED].join("; ")] }),
  );
}

/** A replay is logged under the digest of its request, so the page cannot ask for other code, inputs or limits. */
async function signedTask(id: string | undefined, { request, seq }: RerunTask): Promise<Task> {
  const log = await signedLog();
  if ("fault" in log) throw new Error(log.fault);
  const filing = await signedEntry(log, seq);
  const opening = await signedEntry(log, filing.tx);
  const { key, ...asked } = request;
  const replay = opening.kind === "submission" && key === digestOf(asked) && own(opening.data.observed.replays, key);
  const effect = filing.effects.find((each) => each.type === "anchor" && each.id === id);
  if (!replay || effect?.type !== "anchor" || digestOf(effect.anchor) !== digestOf(request.anchor))
    throw new Error(`this page asks for a run that the signed log does not have for ${id}`);
  const files = Object.entries(request.files).map(async ([path, sha256]) => {
    const bytes = new Uint8Array(await (await fetched(BASE + publishedAs(path, sha256))).arrayBuffer());
    if (sha256Hex(bytes) !== sha256) throw new Error(`${path} is not the file that the log names`);
    return [path, bytes] as const;
  });
  const evaluated = { ...effect, ...shownFault(effect.fault) };
  return { request, evaluated, filing, seed: replay.seed, files: new Map(await Promise.all(files)) };
}

function departureOf(card: HTMLElement, task: Task): string | undefined {
  for (const cell of card.querySelectorAll(".yours")) cell.remove();
  const tree = anchorCard({
    ...task,
    links: { ...linksOn(card), file: (path) => BASE + publishedAs(path, task.request.files[path] ?? "") },
    text: (path) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(fileOf(task, path)),
    isAgain: !card.id,
    isResult: "result" in card.dataset,
  });
  return redraw(card, tree);
}

async function withEmptied({ request }: Task, program: Program): Promise<Replay> {
  const emptied = new Map([...program.inputs.keys()].map((name) => [name, new Uint8Array()]));
  return replayOf(request, await inWorker(program), await inWorker({ ...program, inputs: emptied }));
}

/** The runs that observer/replay-test.ts makes, with the seed that it logged. One at a time, to spare a phone's memory. */
async function withControls(task: Task, test: TestAnchor, script: Program, output: HTMLElement): Promise<Replay> {
  const { control } = test;
  const program = { ...script, modules: filesOf(task, test.uses ?? []) };
  const run = loggedRunOf(test, await inWorker(program));
  const name = controlledInput(test)?.name ?? "";
  const original = program.inputs.get(name);
  if (!control || !original || run.ended !== "printed" || testedValue(test, { got: run.facts }) === null)
    return { run };
  const standIn = control.with ? fileOf(task, control.with) : undefined;
  const versions = controlledVersions(control, original, standIn, task.seed ?? "");
  const controls: LoggedRun[] = [];
  for (const version of versions) {
    output.replaceChildren(`Running control ${controls.length + 1} of ${versions.length}…`);
    const inputs = new Map(program.inputs).set(name, version());
    controls.push(loggedRunOf(test, await inWorker({ ...program, inputs }), { isControl: true }));
  }
  return { run, controls };
}

function anchorOutcome({ fault }: AnchorResult): string {
  return fault ? `the anchor does not hold: ${inWords(fault)}` : "the anchor holds.";
}

function testOutcome(test: TestAnchor, result: AnchorResult): string {
  const { fault, side, controls } = result;
  if (fault) return `it is a note: ${inWords(fault)}`;
  const got = `${test.fact} is ${valueInWords(testedValue(test, result))}, which ${side} the threshold`;
  if (!test.control || !controls?.length) return `${got}.`;
  return `${got}; ${inWords(controlAsMessage(test.control))}, it is ${controlValuesInWords(controls)}.`;
}

function filesOf(task: Task, paths: string[]): Map<string, Uint8Array> {
  return new Map(paths.map((path) => [path, fileOf(task, path)]));
}

function fileOf({ files }: Task, path: string): Uint8Array {
  return files.get(path) ?? new Uint8Array();
}

async function inWorker(program: Program): Promise<RunResult> {
  const worker = new Worker(new URL("rerun-worker.js", import.meta.url), { type: "module" });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const result = new Promise<RunResult>((resolve, reject) => {
    worker.onerror = () => reject(new Error("the sandbox did not start in this browser"));
    const giveUp = (): void => reject(new Error("this browser was too slow to run the code to its end"));
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.is !== "started") resolve(data.result);
      else timer = setTimeout(giveUp, backstopSeconds("steps", program) * 1000);
    };
    worker.postMessage(program);
  });
  return await result.finally(() => {
    clearTimeout(timer);
    worker.terminate();
  });
}

function showBeside(table: HTMLTableElement | null | undefined, { got, controls }: AnchorResult): void {
  for (const row of table?.rows ?? []) {
    row.querySelector(".yours")?.remove();
    const { fact, control } = row.dataset;
    const value = control === undefined ? own(got ?? {}, fact ?? "") : controls && controlValuesInWords(controls);
    const words = value === undefined ? "–" : valueInWords(value);
    row.append(
      fact === undefined ? make("th", "yours", "Your browser") : make("td", "yours", drawn(h("span", unbroken(words)))),
    );
  }
}

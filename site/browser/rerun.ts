// Re-run: the reducer's own sandbox and its own test of whether an anchor holds, in the reader's browser.

import { type AnchorResult, resultOf } from "#tools/core/anchor";
import { controlledVersions } from "#tools/core/control";
import type { TestAnchor } from "#tools/core/generated/types";
import { controlledInput, inputsOf } from "#tools/core/inputs";
import { own } from "#tools/core/json";
import { inWords } from "#tools/core/messages";
import { type LoggedRun, loggedRunOf, type Replay, replayOf } from "#tools/core/replay";
import type { Program, RunResult } from "#tools/core/run";
import { controlAsMessage, testedValue } from "#tools/core/test";
import { canonicalJson } from "#tools/log/canonical-json";
import { sha256Hex } from "#tools/log/digest";
import type { RerunTask } from "#tools/report/anchor-card";
import { controlValuesInWords, valueInWords } from "#tools/report/anchors";
import { backstopSeconds } from "#tools/sandbox/backstop";
import type { Report } from "#tools/sandbox/worker";
import { fetched, make, verdict } from "./dom.ts";

type Task = RerunTask & { addresses: Record<string, string> };

export async function rerun(button: HTMLButtonElement, output: HTMLElement): Promise<void> {
  const task: Task = JSON.parse(button.dataset.rerun ?? "");
  const { anchor, limits } = task.request;
  const path = anchor.code ?? "";
  const inputs = await filesOf(
    task,
    inputsOf(anchor).map(({ name }) => name),
  );
  const program = { path, code: await fileOf(task, path), limits, inputs };
  const replay = await (anchor.kind === "test"
    ? withControls(task, anchor, program, output)
    : withEmptied(task, program));
  const result = resultOf(task.request, replay);

  showBeside(button.closest(".anchor")?.querySelector("table"), result);
  const same = canonicalJson([result.got, result.controls ?? []]) === canonicalJson([task.got, task.controls ?? []]);
  output.replaceChildren(
    verdict(same, same ? "Matches the recorded replay" : "Differs from the recorded replay"),
    `. In your browser ${anchor.kind === "test" ? testOutcome(anchor, result) : anchorOutcome(result)}`,
  );
}

async function withEmptied({ request }: Task, program: Program): Promise<Replay> {
  const emptied = new Map([...program.inputs.keys()].map((name) => [name, new Uint8Array()]));
  return replayOf(request, await inWorker(program), await inWorker({ ...program, inputs: emptied }));
}

/** The runs that observer/replay-test.ts makes, with the seed that it logged. One at a time, to spare a phone's memory. */
async function withControls(task: Task, test: TestAnchor, script: Program, output: HTMLElement): Promise<Replay> {
  const { control } = test;
  const program = { ...script, modules: await filesOf(task, test.uses ?? []) };
  const run = loggedRunOf(test, await inWorker(program));
  const name = controlledInput(test)?.name ?? "";
  const original = program.inputs.get(name);
  if (!control || !original || run.ended !== "printed" || testedValue(test, { got: run.facts }) === null)
    return { run };
  const standIn = control.with ? await fileOf(task, control.with) : undefined;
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

async function filesOf(task: Task, paths: string[]): Promise<Map<string, Uint8Array>> {
  return new Map(await Promise.all(paths.map(async (path) => [path, await fileOf(task, path)] as const)));
}

async function fileOf({ request, addresses }: Task, path: string): Promise<Uint8Array> {
  const bytes = new Uint8Array(await (await fetched(addresses[path] ?? "")).arrayBuffer());
  if (sha256Hex(bytes) !== request.files[path]) throw new Error(`${path} is not the file that the log names`);
  return bytes;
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
    if (fact === undefined) row.append(make("th", "yours", "Your browser"));
    else row.append(make("td", "yours", value === undefined ? "–" : valueInWords(value)));
  }
}

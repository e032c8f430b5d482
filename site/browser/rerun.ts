// Re-run: the reducer's own sandbox and its own test of whether an anchor holds, in the reader's browser.

import { resultOf } from "#tools/core/anchor";
import { filesNamedBy } from "#tools/core/inputs";
import { type JsonObject, own } from "#tools/core/json";
import { inWords } from "#tools/core/messages";
import { type ReplayRequest, replayOf } from "#tools/core/replay";
import type { Program, RunResult } from "#tools/core/run";
import { canonicalJson } from "#tools/log/canonical-json";
import { sha256Hex } from "#tools/log/digest";
import { valueInWords } from "#tools/report/anchors";
import { backstopSeconds } from "#tools/sandbox/backstop";
import type { Report } from "#tools/sandbox/worker";
import { fetched, make, verdict } from "./dom.ts";

interface Task {
  request: ReplayRequest;
  addresses: Record<string, string>;
  /** What the reducer's replay gave. */
  got: JsonObject | null;
}

export async function rerun(button: HTMLButtonElement, output: HTMLElement): Promise<void> {
  const task: Task = JSON.parse(button.dataset.rerun ?? "");
  const { anchor, limits } = task.request;
  const [code = "", ...paths] = filesNamedBy(anchor);
  const program = { path: code, code: await fileOf(task, code), limits };
  const inputs = new Map(await Promise.all(paths.map(async (path) => [path, await fileOf(task, path)] as const)));
  const run = await inWorker({ ...program, inputs });
  const emptied = await inWorker({ ...program, inputs: new Map(paths.map((path) => [path, new Uint8Array()])) });
  const { got, fault } = resultOf(task.request, replayOf(task.request, run, emptied));

  showBeside(button.closest(".anchor")?.querySelector("table"), got ?? {});
  const same = canonicalJson(got) === canonicalJson(task.got);
  output.replaceChildren(
    verdict(same, same ? "Matches the recorded replay" : "Differs from the recorded replay"),
    fault ? `. In your browser the anchor does not hold: ${inWords(fault)}` : ". In your browser the anchor holds.",
  );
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

function showBeside(table: HTMLTableElement | null | undefined, got: JsonObject): void {
  for (const row of table?.rows ?? []) {
    row.querySelector(".yours")?.remove();
    const value = own(got, row.dataset.fact ?? "");
    if (row.dataset.fact === undefined) row.append(make("th", "yours", "Your browser"));
    else row.append(make("td", "yours", value === undefined ? "–" : valueInWords(value)));
  }
}

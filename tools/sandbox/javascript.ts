import { Worker } from "node:worker_threads";
import { cannotReplay } from "../core/diagnostic.ts";
import type { Program, RunResult } from "../core/run.ts";
import { backstopSeconds, pastBackstop } from "./backstop.ts";
import { onFreeCore } from "./cores.ts";
import type { Report } from "./worker.ts";

// A thread needs compiled code. This path finds it from dist/sandbox/ and from tools/sandbox/ alike.
const WORKER_FILE = new URL("../../dist/sandbox/worker.js", import.meta.url);
// Ample, so that the engine's own stack limit, which is the same on every machine, is reached first.
const THREAD_STACK_MIB = 64;
const STARTUP_SECONDS = 60;

type Ending = Exclude<Report, { is: "started" }> | { is: "late" };

const idle = new Set<Worker>();

/** Runs JavaScript within its limits. Throws `no-sandbox` if the harness fails, or if the wall clock runs out first. */
export async function runJavaScript(program: Program): Promise<RunResult> {
  const ending = await onFreeCore(() => runInWorker(program));
  if (ending.is === "late") throw pastBackstop("steps", program);
  return ending.result;
}

async function runInWorker(program: Program): Promise<Ending> {
  let [worker] = idle;
  let ending: Ending | undefined;
  try {
    worker ??= startWorker();
    idle.delete(worker);
    ending = await watch(worker, program);
    return ending;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw cannotReplay(`The JavaScript sandbox failed: ${reason}`, cause);
  } finally {
    if (worker && ending?.is === "finished") {
      idle.add(worker);
      worker.unref();
    } else await worker?.terminate();
  }
}

function startWorker(): Worker {
  const worker = new Worker(WORKER_FILE, { env: {}, execArgv: [], resourceLimits: { stackSizeMb: THREAD_STACK_MIB } });
  const forget = (): void => void idle.delete(worker);
  return worker.on("error", forget).on("exit", forget);
}

function watch(worker: Worker, program: Program): Promise<Ending> {
  let stopWatching = (): void => {};
  return new Promise<Ending>((resolve, reject) => {
    worker.postMessage(program);
    let cancel = after(STARTUP_SECONDS, () => reject(new Error(`it did not start within ${STARTUP_SECONDS} s.`)));
    const onTimeUp = (): void => resolve({ is: "late" });
    const onExit = (): void => reject(new Error("its thread ended without a result."));
    const onReport = (report: Report): void => {
      cancel();
      if (report.is === "started") cancel = after(backstopSeconds("steps", program), onTimeUp);
      else resolve(report);
    };
    worker.on("message", onReport).on("error", reject).on("exit", onExit);
    stopWatching = (): void => {
      cancel();
      worker.off("message", onReport).off("error", reject).off("exit", onExit);
    };
  }).finally(() => stopWatching());
}

/** A timer that first lets in any report that arrived while this thread was busy. Gives the way to cancel it. */
function after(seconds: number, act: () => void): () => void {
  let immediate: NodeJS.Immediate | undefined;
  const timeout = setTimeout(() => {
    immediate = setImmediate(act);
  }, seconds * 1000);
  return () => {
    clearTimeout(timeout);
    clearImmediate(immediate);
  };
}

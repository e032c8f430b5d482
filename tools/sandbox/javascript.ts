import { Worker } from "node:worker_threads";
import { cannotReplay } from "../core/diagnostic.ts";
import type { Program, RunResult } from "../core/run.ts";
import { pastLimit } from "./limits.ts";
import type { Report } from "./worker.ts";

// A thread needs compiled code. This path finds it from dist/sandbox/ and from tools/sandbox/ alike.
const WORKER_FILE = new URL("../../dist/sandbox/worker.js", import.meta.url);
// Ample, so that the engine's own stack limit, which is the same on every machine, is reached first.
const THREAD_STACK_MIB = 64;
const STARTUP_SECONDS = 60;

type Ending = Exclude<Report, { is: "started" }>;

let idle: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/**
 * Runs an anchor's JavaScript within its limits. Runs take turns, so none spends another's time.
 * Throws `no-sandbox` if the harness fails.
 */
export function runJavaScript(program: Program): Promise<RunResult> {
  const run = queue.then(() => runAlone(program));
  queue = run.catch(() => undefined);
  return run;
}

async function runAlone(program: Program): Promise<RunResult> {
  let worker = idle;
  idle = undefined;
  try {
    worker ??= startWorker();
    const ending = await watch(worker, program);
    if (ending.is === "finished") idle = worker;
    return ending.result;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw cannotReplay(`The JavaScript sandbox failed: ${reason}`, cause);
  } finally {
    if (idle) idle.unref();
    else await worker?.terminate();
  }
}

function startWorker(): Worker {
  const worker = new Worker(WORKER_FILE, { env: {}, execArgv: [], resourceLimits: { stackSizeMb: THREAD_STACK_MIB } });
  const forget = (): void => {
    if (idle === worker) idle = undefined;
  };
  return worker.on("error", forget).on("exit", forget);
}

function watch(worker: Worker, program: Program): Promise<Ending> {
  let stopWatching = (): void => {};
  return new Promise<Ending>((resolve, reject) => {
    worker.postMessage(program);
    let cancel = after(STARTUP_SECONDS, () => reject(new Error(`it did not start within ${STARTUP_SECONDS} s.`)));
    const onTimeUp = (): void => resolve({ is: "overran", result: pastLimit("time", program) });
    const onExit = (): void => reject(new Error("its thread ended without a result."));
    const onReport = (report: Report): void => {
      cancel();
      if (report.is === "started") cancel = after(program.limits.seconds, onTimeUp);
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

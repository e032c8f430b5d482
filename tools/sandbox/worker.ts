import { parentPort } from "node:worker_threads";
import type { Program, RunResult } from "../core/run.ts";
import { runInQuickJs } from "./quickjs.ts";

/** What the worker says about the program that it was sent. After `overran` it may never stop by itself. */
export type Report = { is: "started" } | { is: "finished" | "overran"; result: RunResult };

function report(message: Report): void {
  parentPort?.postMessage(message);
}

// A rejection here ends the thread, which its owner reports as a fault of the harness.
parentPort?.on("message", async (program: Program) => {
  const result = await runInQuickJs(program, {
    started: () => report({ is: "started" }),
    overran: (result) => report({ is: "overran", result }),
  });
  report({ is: "finished", result });
});

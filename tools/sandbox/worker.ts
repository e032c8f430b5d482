import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parentPort } from "node:worker_threads";
import type { Program, RunResult } from "../core/run.ts";
import { runInQuickJs, type Watcher } from "./quickjs.ts";

/** What the worker says about the program that it was sent. After `overran` it may never stop by itself. */
export type Report = { is: "started" } | { is: "finished" | "overran"; result: RunResult };

declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

const fromQuickJs = createRequire(createRequire(import.meta.url).resolve("quickjs-emscripten"));
/** Compiled once for all of this thread's runs. It is code alone: each run still has an instance and a memory of its own. */
const ENGINE = new WebAssembly.Module(readFileSync(fromQuickJs.resolve("@jitl/quickjs-wasmfile-release-sync/wasm")));

function report(message: Report): void {
  parentPort?.postMessage(message);
}

// A rejection here ends the thread, which its owner reports as a fault of the harness.
parentPort?.on("message", async (program: Program) => {
  const watcher: Watcher = {
    started: () => report({ is: "started" }),
    overran: (result) => report({ is: "overran", result }),
  };
  const result = await runInQuickJs(program, watcher, ENGINE);
  report({ is: "finished", result });
});

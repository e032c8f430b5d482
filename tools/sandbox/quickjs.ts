/**
 * Runs an anchor's JavaScript in QuickJS, compiled to WebAssembly. It imports nothing from Node, so that a browser can
 * use it too. Each run has an instance and a memory of its own, which are dropped whole: no handle needs freeing, and
 * nothing is left for the next run to see.
 *
 * Call it only in a worker. The engine cannot be stopped from within (code can catch a failed allocation, and a
 * built-in can loop for ever), so every limit ends with the worker's owner terminating it.
 */
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  RELEASE_SYNC,
} from "quickjs-emscripten";
import type { Program, RunResult } from "../core/run.ts";
import { allowImports } from "./imports.ts";
import { pastLimit, STEPS_PER_SECOND } from "./limits.ts";
import { PRELUDE } from "./prelude.ts";

/** What the worker's owner must be told while the worker is still busy. */
export interface Watcher {
  /** The engine is loaded: start the clock. */
  started(): void;
  /** The run is past its steps, memory or output. This is its result: terminate the worker. */
  overran(result: RunResult): void;
}

// TypeScript keeps these types with the DOM's, which the rest of the tools must not see.
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { grow(pages: number): number };
  RuntimeError: ErrorConstructor;
};

const PAGES_PER_MIB = 16;
const MOST_MIB = 2048; // All that this build of the engine can address.
const STACK_MIB = 1;
const PIECE_LENGTH = 2 ** 20;
const MESSAGE_LENGTH = 600;
const CODE_NAME = "anchor.js";
const LINE_IN_STACK = /anchor\.js:(\d+)/;
/** QuickJS calls its interrupt handler once in this many steps. */
const STEPS_PER_INTERRUPT = 10_000;
const TOO_DEEP = `calls or data nest deeper than the fixed stack limit of ${STACK_MIB} MiB. Use a loop instead`;

/** Rejects only when the engine cannot be set up. Whatever the code does is a result. `wasmModule` is the engine's code, if it has been compiled already. */
export async function runInQuickJs(program: Program, watcher: Watcher, wasmModule?: object): Promise<RunResult> {
  let overrun: RunResult | undefined;
  const reach = (limit: "steps" | "memory" | "output"): void => {
    if (overrun) return;
    overrun = pastLimit(limit, program);
    watcher.overran(overrun);
  };
  const wasmMemory = fixedMemory(program.limits.memoryMiB, () => reach("memory"));
  const engine = await newQuickJSWASMModuleFromVariant(newVariant(RELEASE_SYNC, { wasmMemory, wasmModule }));

  watcher.started();
  const result = atTheEpoch(() => {
    const runtime = engine.newRuntime({ maxStackSizeBytes: STACK_MIB * 2 ** 20 });
    // The first call comes at the first step.
    let steps = -STEPS_PER_INTERRUPT;
    runtime.setInterruptHandler(() => {
      steps += STEPS_PER_INTERRUPT;
      if (steps > program.limits.seconds * STEPS_PER_SECOND) reach("steps");
      return overrun !== undefined;
    });
    if (program.modules) allowImports(runtime, program, CODE_NAME);
    return evaluate(runtime.newContext(), program, () => reach("output"));
  });
  return overrun ?? result;
}

/** Full size from the start, so any request to grow is past the limit. Untouched pages cost nothing. */
function fixedMemory(mebibytes: number, onFull: () => void): InstanceType<typeof WebAssembly.Memory> {
  const pages = Math.min(mebibytes, MOST_MIB) * PAGES_PER_MIB;
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  memory.grow = (): never => {
    onFull();
    throw new RangeError("The sandbox's memory is full.");
  };
  return memory;
}

/**
 * The engine learns the time and the zone from these two functions alone, and seeds Math.random with the time. So in
 * every run it is 1970-01-01T00:00Z, local time is UTC, and the random numbers are the same.
 */
function atTheEpoch(run: () => RunResult): RunResult {
  const [now, offset] = [Date.now, Date.prototype.getTimezoneOffset];
  Date.now = Date.prototype.getTimezoneOffset = (): number => 0;
  try {
    return run();
  } finally {
    [Date.now, Date.prototype.getTimezoneOffset] = [now, offset];
  }
}

function evaluate(context: QuickJSContext, program: Program, onFlood: () => void): RunResult {
  const { lines, texts, describe } = installGlobals(context, program, onFlood);
  try {
    const thrown = runToTheEnd(context, program);
    if (!thrown) return { ended: "printed", output: lines.join("").toWellFormed(), read: [...texts.keys()].sort() };
    const [text, stack] = describe(thrown);
    // A request too large to address is refused before the memory is asked.
    if (text === "InternalError: out of memory") return pastLimit("memory", program);
    const overflowed = /^(Internal|Syntax)Error: stack overflow$/.test(text);
    return failure(placeIn(stack, program), overflowed ? TOO_DEEP : text);
  } catch (error) {
    // The code brought these about and would do so again, so its submission must not wait for a better day.
    if (error instanceof RangeError) return failure(program.path, TOO_DEEP);
    if (error instanceof WebAssembly.RuntimeError)
      return failure(program.path, "the code crashed the JavaScript engine");
    throw error;
  }
}

/** Gives what was thrown, if anything. The engine reports a rejected promise only if it is the script's last value. */
function runToTheEnd(context: QuickJSContext, program: Program): QuickJSHandle | undefined {
  const code = new TextDecoder().decode(program.code);
  const script =
    program.modules && isModule(context, code)
      ? context.evalCode(code, program.path, { type: "module" })
      : context.evalCode(code, CODE_NAME, { type: "global" });
  if (script.error) return script.error;
  const jobs = context.runtime.executePendingJobs();
  if (jobs.error) return jobs.error;
  const last = context.getPromiseState(script.value);
  return last.type === "rejected" ? last.error : undefined;
}

/** The parser decides, since these words may as well be in a comment or a string. */
function isModule(context: QuickJSContext, code: string): boolean {
  if (!/\b(import|export|await)\b/.test(code)) return false;
  const compiled = context.evalCode(code, CODE_NAME, { type: "global", compileOnly: true });
  const isScript = !compiled.error;
  compiled.dispose();
  return !isScript;
}

/** The innermost file and line of the code's own. */
function placeIn(stack: string, { path, modules }: Program): string {
  const files = modules ? [path, ...modules.keys()] : [];
  for (const frame of stack.split("\n")) {
    const [, file = "", number] = /(?:\(|at )([^(]+?):(\d+)(?::\d+)?\)?$/.exec(frame) ?? [];
    if (files.includes(file)) return `${file}, line ${number}`;
    const line = LINE_IN_STACK.exec(frame)?.[1];
    if (line) return `${path}, line ${line}`;
  }
  return path;
}

interface Globals {
  /** What has been printed. */
  lines: string[];
  /** The inputs that have been read. */
  texts: Map<string, string>;
  describe(thrown: QuickJSHandle): [text: string, stack: string];
}

function installGlobals(context: QuickJSContext, program: Program, onFlood: () => void): Globals {
  const lines: string[] = [];
  const texts = new Map<string, string>();
  const outputBytes = program.limits.outputKiB * 1024;
  const encoder = new TextEncoder();
  const textIn = (json: QuickJSHandle): string => String(JSON.parse(context.getString(json)));
  let printed = 0;

  const print = context.newFunction("print", (json) => {
    const line = `${textIn(json)}\n`;
    printed += encoder.encode(line).length;
    if (printed > outputBytes) onFlood();
    else lines.push(line);
  });
  const refusalToRead = context.newFunction("refusalToRead", (json) => {
    const path = textIn(json);
    const bytes = program.inputs.get(path);
    if (!bytes) return context.newString(notAnInput(path, program));
    if (!texts.has(path)) texts.set(path, new TextDecoder().decode(bytes));
    return context.undefined;
  });
  // In pieces, so that the JSON of a large input never has to fit beside the input itself.
  const pieceOf = context.newFunction("pieceOf", (json, index) => {
    const start = context.getNumber(index) * PIECE_LENGTH;
    const piece = texts.get(textIn(json))?.slice(start, start + PIECE_LENGTH);
    return piece ? context.newString(JSON.stringify(piece)) : context.undefined;
  });

  const prelude = context.evalCode(PRELUDE, "prelude", { type: "global" }).unwrap();
  const parameters = [print, refusalToRead, pieceOf, context.newNumber(outputBytes)];
  const describer = context.callFunction(prelude, context.undefined, parameters).unwrap();
  const describe: Globals["describe"] = (thrown) => {
    const described = context.callFunction(describer, context.undefined, thrown);
    if (described.error) return ["it threw a value that cannot be shown", ""];
    return [textIn(context.getProp(described.value, 0)), textIn(context.getProp(described.value, 1))];
  };
  return { lines, texts, describe };
}

function notAnInput(path: string, { inputs }: Program): string {
  const declared = inputs.size === 0 ? "It declares none" : `They are: ${[...inputs.keys()].sort().join(", ")}`;
  return `${JSON.stringify(path.slice(0, 255))} is not one of the anchor's inputs. ${declared}.`;
}

/** The text is the code's own, so it is cut to one bounded line with no control characters. */
function failure(where: string, text: string): RunResult {
  const shown = text.length > MESSAGE_LENGTH ? `${text.slice(0, MESSAGE_LENGTH)}…` : text;
  return { ended: "error", message: `${where}: ${shown.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ").toWellFormed()}` };
}

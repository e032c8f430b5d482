// Runs an anchor's code in any language, under bubblewrap, Docker or Podman. Nothing ever runs outside one of them.
import { spawn } from "node:child_process";
import { chmodSync, constants, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cannotReplay } from "../core/diagnostic.ts";
import type { Runtime } from "../core/generated/types.ts";
import type { Program, RunResult } from "../core/run.ts";
import { shortened } from "../core/wording.ts";
import { bubblewrap } from "./bubblewrap.ts";
import { containerEngine } from "./container.ts";
import { type Jail, STARTED } from "./jail.ts";
import { type Limit, pastLimit } from "./limits.ts";

export interface ContainedProgram extends Program {
  runtime: Runtime;
  /** Inputs that are too large to hold: the file on this machine, by its name inside. */
  mounted: ReadonlyMap<string, string>;
  /** The names of all inputs, in the anchor's order. They are the code's arguments. */
  args: string[];
}

/** Time enough to pull an image. */
const STARTUP_SECONDS = 600;
const WATCH_EVERY_MS = 20;
const STDERR_KEPT = 4096;

/** Throws `no-sandbox` if there is no sandbox, or if it never gets as far as the code. */
export async function runContained(program: ContainedProgram): Promise<RunResult> {
  // Root starts bubblewrap as nobody, who could not reach a cache in root's home to mount from it.
  const copies = !program.runtime.image && process.getuid?.() === 0;
  const folder = stage(program, copies);
  const staged = copies ? { ...program, mounted: new Map() } : program;
  try {
    return await watch((program.runtime.image ? containerEngine : bubblewrap)(staged, folder), program);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A folder with the code and its inputs, and nothing else. The sandbox's user is not its owner. */
function stage({ path, code, inputs, mounted }: ContainedProgram, copiesMounted: boolean): string {
  const folder = mkdtempSync(join(tmpdir(), "gatebook-sandbox-"));
  const mountPoints = [...mounted.keys()].map((name) => [name, new Uint8Array()] as const);
  for (const [name, bytes] of [...inputs, ...mountPoints, [path, code] as const]) {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    const source = copiesMounted && mounted.get(name);
    if (source) copyFileSync(source, file, constants.COPYFILE_FICLONE);
    else writeFileSync(file, bytes);
    chmodSync(file, 0o644);
    for (let above = dirname(file); above.length >= folder.length; above = dirname(above)) chmodSync(above, 0o755);
  }
  return folder;
}

function watch(jail: Jail, program: ContainedProgram): Promise<RunResult> {
  const { limits } = program;
  const [command = "", ...args] = jail.argv;
  const child = spawn(command, args, { ...jail.spawning, stdio: ["ignore", "pipe", "pipe"] });
  const output: Buffer[] = [];
  let [printed, errors, started] = [0, "", false];
  let reached: Limit | undefined;
  const stop = (limit: Limit | undefined): void => {
    if (!limit || reached) return;
    reached = limit;
    jail.end?.();
    child.kill("SIGKILL");
  };
  let clock = setTimeout(() => stop("time"), STARTUP_SECONDS * 1000);
  const watcher = setInterval(() => stop(child.pid ? jail.overrun?.(child.pid) : undefined), WATCH_EVERY_MS);
  const count = (chunk: Buffer): void => {
    printed += chunk.length;
    if (started && printed > limits.outputKiB * 1024) stop("output");
  };
  child.stdout.on("data", (chunk: Buffer) => {
    count(chunk);
    if (!reached) output.push(chunk);
  });
  child.stderr.on("data", (chunk: Buffer) => {
    count(chunk);
    errors += chunk;
    if (!started && errors.includes(STARTED)) {
      [started, errors] = [true, errors.slice(errors.indexOf(STARTED) + STARTED.length)];
      clearTimeout(clock);
      clock = setTimeout(() => stop("time"), limits.seconds * 1000);
    }
    errors = errors.slice(-STDERR_KEPT);
  });
  return new Promise<RunResult>((resolve, reject) => {
    const fault = (reason: string): void =>
      reject(cannotReplay(`${command} could not start the runtime ${program.runtime.name}: ${reason}`));
    child.on("error", ({ message }) => fault(message));
    child.on("close", (status) => {
      const lastWords = shortened(errors.trim().split("\n").at(-1) ?? "", 300);
      const limit = reached ?? (status === 0 ? undefined : limitIn(lastWords, status));
      if (!started) fault(lastWords || "it ended without a word");
      else if (limit) resolve(pastLimit(limit, program));
      else if (status === 0) resolve({ ended: "printed", output: Buffer.concat(output).toString(), read: [] });
      else resolve({ ended: "error", message: `${program.path} exited with status ${status}: ${lastWords}` });
    });
  }).finally(() => {
    clearTimeout(clock);
    clearInterval(watcher);
  });
}

/** The kernel may refuse memory or a process before the watcher looks. 137 is a container killed for its memory. */
function limitIn(lastWords: string, status: number | null): Limit | undefined {
  if (status === 137 || /MemoryError|Cannot allocate memory|out of memory/i.test(lastWords)) return "memory";
  return /Resource temporarily unavailable|can't start new thread|Cannot fork/i.test(lastWords)
    ? "processes"
    : undefined;
}

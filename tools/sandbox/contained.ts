// Runs an anchor's code in any language, under bubblewrap, Docker or Podman. Nothing ever runs outside one of them.
import { spawn } from "node:child_process";
import { chmodSync, constants, mkdirSync, mkdtempSync, rmSync, utimesSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cannotReplay } from "../core/diagnostic.ts";
import type { Runtime } from "../core/generated/types.ts";
import type { Program, RunResult } from "../core/run.ts";
import { shortened } from "../core/wording.ts";
import { backstopSeconds, pastBackstop } from "./backstop.ts";
import { bubblewrap } from "./bubblewrap.ts";
import { containerEngine, hasSELinux } from "./container.ts";
import { onFreeCore } from "./cores.ts";
import { type Jail, STARTED } from "./jail.ts";
import { type Limit, pastLimit } from "./limits.ts";

export interface ContainedProgram extends Program {
  runtime: Runtime;
  /** Inputs that are too large to hold: the file on this machine, by its name inside. */
  mounted: ReadonlyMap<string, string>;
  /** The names of all inputs, in the anchor's order. They are the code's arguments. */
  args: string[];
  /** It is a control's run, or will be compared with one. Large inputs are then copied, since code can see a mount. */
  controlled?: boolean;
}

/** Time enough to pull an image. */
const STARTUP_SECONDS = 600;
const WATCH_EVERY_MS = 20;
const STDERR_KEPT = 4096;
/** The time of every file and folder. Zip files cannot hold one before 1980. */
const FILE_TIME = new Date("2000-01-01T00:00:00Z");

/** Throws `no-sandbox` if there is no sandbox, if it never gets as far as the code, or if the wall clock runs out first. */
export function runContained(program: ContainedProgram): Promise<RunResult> {
  // Root starts bubblewrap as nobody, who could not reach a cache in root's home to mount from it. Under SELinux a
  // mount is labelled for one container, which must not happen to a file of the cache.
  const copies = program.controlled || (program.runtime.image ? hasSELinux() : process.getuid?.() === 0);
  const staged = copies ? { ...program, mounted: new Map() } : program;
  return onFreeCore(async () => {
    const folder = mkdtempSync(join(tmpdir(), "gatebook-sandbox-"));
    try {
      await stage(folder, program, copies);
      return await watch((program.runtime.image ? containerEngine : bubblewrap)(staged, folder), program);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

/**
 * Fills the folder with the code and its inputs, and nothing else. The sandbox's user is not its owner. Files are made
 * in the order of their names and given one time, so that neither shows which of them a control has changed.
 */
async function stage(folder: string, program: ContainedProgram, copiesMounted: boolean): Promise<void> {
  const { path, code, inputs, modules = [], mounted } = program;
  const files = new Map<string, Uint8Array | string>([...inputs, ...mounted, ...modules, [path, code]]);
  const folders = new Set<string>();
  for (const [name, source] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    if (typeof source !== "string") await writeFile(file, source);
    else if (copiesMounted) await copyFile(source, file, constants.COPYFILE_FICLONE);
    else await writeFile(file, "");
    chmodSync(file, 0o644);
    utimesSync(file, FILE_TIME, FILE_TIME);
    for (let above = dirname(file); above.length >= folder.length; above = dirname(above)) folders.add(above);
  }
  for (const each of folders) {
    chmodSync(each, 0o755);
    utimesSync(each, FILE_TIME, FILE_TIME);
  }
}

function watch(jail: Jail, program: ContainedProgram): Promise<RunResult> {
  const { limits } = program;
  const [command = "", ...args] = jail.argv;
  const child = spawn(command, args, { ...jail.spawning, stdio: ["ignore", "pipe", "pipe"] });
  const output: Buffer[] = [];
  let [printed, errors, started] = [0, "", false];
  let reached: Limit | "backstop" | undefined;
  const stop = (limit: typeof reached): void => {
    if (!limit || reached) return;
    reached = limit;
    jail.end?.();
    child.kill("SIGKILL");
  };
  let clock = setTimeout(() => stop("backstop"), STARTUP_SECONDS * 1000);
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
      clock = setTimeout(() => stop("backstop"), backstopSeconds("cpu", program) * 1000);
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
      if (!started) fault([lastWords || "it ended without a word", jail.explain?.(lastWords) ?? []].flat().join(". "));
      else if (limit === "backstop") reject(pastBackstop("cpu", program));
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

// A small process that supervises one engine. It outlives a killed runner, so the engine can finish its work and
// still never outlasts its time limit, and with it its lease. Its environment is the engine's.
import { existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { spawnerOfPrograms } from "../system/programs.ts";
import { lineReader, OutputLog, STDERR_MARK } from "./output-log.ts";
import { endTree } from "./process-tree.ts";
import { type Ending, type Orders, OUTPUT_FILE, readMessage, writeMessage } from "./watch.ts";

/**
 * A command reports a usage limit at the end of its output. Earlier output is the model's, which may mention rate limits.
 */
const TAIL = 4096;

const folder = process.argv[2] as string;
const orders = readMessage(folder, "orders") as Orders;
const limit = orders.limit && new RegExp(orders.limit.source, orders.limit.flags);
const preset = orders.preset && (await import("./presets.ts")).PRESETS[orders.preset];
const [program = "", ...args] = orders.argv;
const started = performance.now();
const secondsSoFar = (): number => (performance.now() - started) / 1000;

const engine = spawnerOfPrograms()(program, args, {
  cwd: orders.cwd,
  // It leads a process group. Windows has none, and would open a console for it.
  detached: process.platform !== "win32",
  windowsHide: true,
  stdio: [openSync(orders.input, "r"), "pipe", "pipe"],
});
if (engine.pid) writeMessage(folder, "engine", { pid: engine.pid });

const tails = { stdout: "", stderr: "" };
const log = new OutputLog(join(folder, OUTPUT_FILE));
let isStuck = false;
const readers = (["stdout", "stderr"] as const).map((name) => {
  const lines = lineReader((text) => {
    const line = `${name === "stderr" ? STDERR_MARK : ""}${text}\n`;
    log.add(Buffer.from(line));
    isStuck ||= preset?.isStuck?.(line) ?? false;
  });
  engine[name]?.setEncoding("utf8").on("data", (text: string) => {
    if (preset) lines.add(text);
    else log.add(Buffer.from(text));
    tails[name] = (tails[name] + text).slice(-TAIL);
  });
  return lines;
});
const drained = new Promise((done) => engine.on("close", done));

const end = await new Promise<Pick<Ending, "how" | "status" | "fault">>((done) => {
  engine.on("error", ({ message }) => done({ how: "unstarted", status: null, fault: message }));
  engine.on("exit", (status) => done({ how: "exited", status }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => done({ how: "stopped", status: null }));
  setInterval(() => {
    if (readMessage(folder, "stop") || !existsSync(folder)) done({ how: "stopped", status: null });
    if (secondsSoFar() > orders.seconds) done({ how: "timeout", status: null });
    if (isStuck) done({ how: "exited", status: null });
  }, 100);
});
const seconds = secondsSoFar();
if (engine.pid) await endTree(engine.pid, preset?.stopSignal);
await Promise.race([drained, sleep(200)]);
for (const lines of readers) lines.end();
log.end();
writeMessage(folder, "ending", { ...end, seconds, limited: Object.values(tails).some((tail) => limit?.test(tail)) });
process.exit(0);

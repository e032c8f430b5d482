import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { uptime } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { EX_TEMPFAIL } from "./presets.ts";
import { endTree, isAlive } from "./process-tree.ts";
import { type Ending, type Orders, readMessage, writeMessage } from "./watch.ts";

/** The built file, whether this one runs from dist/ or from its source. */
const SUPERVISOR = fileURLToPath(new URL("../../dist/engines/supervisor.js", import.meta.url));

/** How long past an engine's limit its supervisor may take to end it. */
const MARGIN = 30_000;
const POLL = 25;

/** Starts an engine under a supervisor, in a session of their own, so that a terminal's Ctrl-C reaches only the runner. */
export function startAttempt(folder: string, orders: Orders, env: Record<string, string>): void {
  mkdirSync(folder, { recursive: true });
  writeMessage(folder, "orders", orders);
  const supervisor = spawn(process.execPath, [SUPERVISOR, folder], {
    cwd: folder,
    env,
    detached: true,
    stdio: "ignore",
  });
  supervisor.on("error", ({ message }) => {
    writeMessage(folder, "ending", { how: "unstarted", status: null, seconds: 0, limited: false, fault: message });
  });
  supervisor.unref();
  if (supervisor.pid) writeMessage(folder, "supervisor", { pid: supervisor.pid, since: Date.now() });
}

/** Waits until nothing of an attempt is running, whichever runner started it. `signal` ends it early. */
export async function endOfAttempt(folder: string, signal?: AbortSignal): Promise<Ending> {
  const supervisor = readMessage(folder, "supervisor");
  const since = supervisor?.since ?? 0;
  // After a restart, or long after the limit, the process ids on file are somebody else's.
  const isOurs = (): boolean =>
    Date.now() < since + (readMessage(folder, "orders")?.seconds ?? 0) * 1000 + MARGIN &&
    Date.now() - uptime() * 1000 < since;
  do {
    if (signal?.aborted && !readMessage(folder, "stop")) writeMessage(folder, "stop", true);
    await sleep(POLL);
  } while (!readMessage(folder, "ending") && supervisor && isAlive(supervisor.pid) && isOurs());

  const ending = readMessage(folder, "ending");
  if (ending) return { ...ending, limited: ending.limited || ending.status === EX_TEMPFAIL };
  const engine = readMessage(folder, "engine");
  if (engine && isOurs()) await endTree(engine.pid);
  return { how: "lost", status: null, seconds: isOurs() ? (Date.now() - since) / 1000 : 0, limited: false };
}

import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { GatebookError } from "../core/diagnostic.ts";
import type { Repository } from "../git/git.ts";
import { announce } from "../progress/steps.ts";
import { privateFolder } from "../store/private-folder.ts";

const LONGEST_WAIT_MS = 10 * 60_000;
const HOST = encodeURIComponent(hostname());

/**
 * Runs `work` while no other reducer of this repository runs. If the last holder died, `work` gets the time at which
 * it took the lock.
 *
 * The lock is a folder with one file, named after its holder. It is taken by renaming a full folder into place, which
 * fails while it is held, and broken by removing that one name, so two who both find it stale cannot both get it.
 */
export async function withLock<T>(repository: Repository, work: (diedHolding?: number) => Promise<T>): Promise<T> {
  const lock = join(privateFolder(repository), "lock");
  const holder = `${process.pid} ${HOST} ${randomUUID()}`;
  const started = Date.now();
  let diedHolding: number | undefined;
  while (!take(lock, holder)) {
    diedHolding = breakIfStale(lock) ?? diedHolding;
    if (Date.now() - started > LONGEST_WAIT_MS) {
      throw new GatebookError({
        rule: "locked",
        message: "Another reducer has held this repository for ten minutes.",
        mend: `Let it finish. If none is running, remove ${lock}.`,
      });
    }
    announce("Waiting for another reducer");
    await sleep(10 + Math.random() * 40);
  }
  try {
    removeCandidates(privateFolder(repository));
    return await work(diedHolding);
  } finally {
    release(lock, holder);
  }
}

function take(lock: string, holder: string): boolean {
  const candidate = `${lock}-${randomUUID()}`;
  mkdirSync(candidate, { recursive: true });
  try {
    return (
      unlessRaced(() => {
        writeFileSync(join(candidate, holder), "");
        renameSync(candidate, lock);
        return true;
      }) ?? false
    );
  } finally {
    rmSync(candidate, { recursive: true, force: true });
  }
}

/**
 * A reducer that is killed while it takes the lock leaves its candidate folder. A live one whose folder goes tries
 * again.
 */
function removeCandidates(folder: string): void {
  for (const name of readdirSync(folder).filter((name) => name.startsWith("lock-"))) {
    // Moved away whole, since a candidate that was only emptied could still be renamed into a lock that names no
    // holder.
    const swept = join(folder, `lock-${randomUUID()}`);
    unlessRaced(() => renameSync(join(folder, name), swept));
    rmSync(swept, { recursive: true, force: true });
  }
}

function release(lock: string, holder: string): void {
  rmSync(join(lock, holder), { force: true });
  unlessRaced(() => rmdirSync(lock));
}

/** Gives the time at which the dead holder took the lock. */
function breakIfStale(lock: string): number | undefined {
  return unlessRaced(() => {
    const [holder = ""] = readdirSync(lock);
    if (!holder) return void rmdirSync(lock);
    const [pid, host] = holder.split(" ");
    const taken = statSync(join(lock, holder)).mtimeMs;
    // A process on another machine or in another container cannot be looked up, so the lock's age decides.
    if (host === HOST ? isRunning(Number(pid)) : Date.now() - taken < LONGEST_WAIT_MS / 2) return undefined;
    release(lock, holder);
    return taken;
  });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Another process may fill or remove the lock between any two steps. */
function unlessRaced<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (["ENOENT", "ENOTEMPTY", "EEXIST", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? ""))
      return undefined;
    throw error;
  }
}

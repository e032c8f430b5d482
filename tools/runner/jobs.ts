// A job is one leased cell on this machine: a folder that holds its scratch copies and all that is needed to finish it
// after a crash. Its runner's process id is the name of a file there, and another runner takes over by renaming that.

import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, hostname, uptime } from "node:os";
import { basename, join } from "node:path";
import type { Engine } from "../core/generated/types.ts";
import type { Work } from "../core/work.ts";
import { isAlive } from "../engines/process-tree.ts";
import { readJson, writeJson } from "../engines/watch.ts";
import type { Cell } from "../planner/cell.ts";
import { dollarsOf } from "../planner/money.ts";
import type { Manifest } from "./scratch.ts";
import { archiveSaid } from "./transcripts.ts";

/** An attempt that has begun, and whose work has not been disposed of. */
export interface Begun {
  /** Counted from 1 within the job. */
  number: number;
  /** Its place in the cell's route. */
  leg: number;
  isRetry: boolean;
  start: string;
  manifest: Manifest;
  /** The names of the secrets that its engine was given. */
  secrets: string[];
  /** As it was when it started. */
  engine?: Engine;
  /** It has been counted in the run state, and its work waits to land, for this reason. */
  waits?: string;
}

export interface Job {
  /** Also the holder of its lease. */
  id: string;
  folder: string;
  cell: Cell;
  work: Work;
  begun?: Begun;
}

export const JOB_FILE = "job.json";
const HELD = "held-by-";
const KEPT_JOBS = 200;

/** Outside the repository, so that neither git nor an agent CLI finds the real ledger above a scratch copy. */
export function workFolderOf(commonDir: string, origin: string): string {
  const home = process.env.XDG_STATE_HOME || join(homedir(), ".local", "state");
  const digest = createHash("sha256").update(JSON.stringify([hostname(), commonDir, origin]));
  return join(home, "gatebook", digest.digest("hex").slice(0, 12));
}

export function newJob(workFolder: string, cell: Cell, work: Work): Job {
  const name = `${cell.subject}-${cell.role}`.replace(/[^\w-]+/g, "-").slice(0, 60);
  const id = `${Date.now().toString(36)}-${name}-${randomBytes(4).toString("hex")}`;
  const job = { id, folder: join(workFolder, "jobs", id), cell, work: { job: id, ...work } };
  mkdirSync(job.folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(job.folder, HELD + process.pid), "");
  saveJob(job);
  return job;
}

export function saveJob(job: Job): void {
  writeJson(join(job.folder, JOB_FILE), job);
}

export const copyOf = ({ folder }: Job, leg: number): string => join(folder, `copy-${leg + 1}`);
export const attemptFolderOf = ({ folder }: Job, number: number): string => join(folder, `attempt-${number}`);

/** What its next attempt may spend, where a cap is set. */
export function dollarsLeftTo({ cell, work }: Job): number | undefined {
  return cell.dollars === undefined ? undefined : Math.max(0, cell.dollars - dollarsOf(work.attempts));
}

export function hasJob(workFolder: string, id: string): boolean {
  return namesIn(join(workFolder, "jobs")).includes(id);
}

export function waitingJobs(workFolder: string): Job[] {
  const jobs = namesIn(join(workFolder, "jobs")).flatMap(
    (id) => readJson<Job>(join(workFolder, "jobs", id, JOB_FILE)) ?? [],
  );
  return jobs.filter(({ begun }) => begun?.waits);
}

/** Takes over the jobs whose runner has gone. Of several runners that try, one gets each. */
export function adoptJobs(workFolder: string): Job[] {
  return namesIn(join(workFolder, "jobs")).flatMap((id) => {
    const folder = join(workFolder, "jobs", id);
    try {
      const held = namesIn(folder).find((name) => name.startsWith(HELD));
      if (!held || isHeld(folder, held)) return [];
      renameSync(join(folder, held), join(folder, HELD + process.pid));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
      throw error;
    }
    const job = readJson<Job>(join(folder, JOB_FILE));
    if (!job) keepJob({ folder }, false);
    return job ? { ...job, folder } : [];
  });
}

/** Leaves an unfinished job to the next run. */
export function leaveJob({ folder }: Job): void {
  const held = join(folder, HELD + process.pid);
  if (existsSync(held)) renameSync(held, join(folder, `${HELD}nobody`));
}

export function dropJob({ folder }: Job): void {
  rmSync(folder, { recursive: true, force: true });
}

/** Moves a finished job to `kept/`, with what its engines printed, and with its copies unless the work has landed. */
export function keepJob(job: Pick<Job, "folder">, hasLanded: boolean): string {
  const kept = join(job.folder, "..", "..", "kept");
  const folder = join(kept, basename(job.folder));
  mkdirSync(kept, { recursive: true, mode: 0o700 });
  renameSync(job.folder, folder);
  if (hasLanded) archiveSaid(join(kept, ".."), folder);
  const copies = namesIn(folder).filter((name) => hasLanded && name.startsWith("copy-"));
  const old = namesIn(kept).sort().slice(0, -KEPT_JOBS);
  for (const path of [...copies.map((name) => join(folder, name)), ...old.map((name) => join(kept, name))]) {
    try {
      rmSync(path, { recursive: true, force: true });
    } catch {
      // A worker can leave a folder that is not writable. That costs only disk.
    }
  }
  return folder;
}

/** A process id from before the machine last started is somebody else's. */
function isHeld(folder: string, held: string): boolean {
  const pid = Number(held.slice(HELD.length));
  return pid > 0 && isAlive(pid) && statSync(join(folder, held)).ctimeMs > Date.now() - uptime() * 1000;
}

function namesIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
}

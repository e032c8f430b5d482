// Write first: the copy, the record and the job's own note are all on disk before an engine starts.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Engine } from "../core/generated/types.ts";
import { startAttempt } from "../engines/attempt.ts";
import { secretsOf, workerEnvironment } from "../engines/environment.ts";
import { launchOf } from "../engines/launch.ts";
import type { Leg } from "../planner/cell.ts";
import { withRefusal } from "../planner/pack.ts";
import { fromRoot } from "../reducer/log-files.ts";
import type { Desk } from "./desk.ts";
import { attemptFolderOf, type Begun, copyOf, type Job, saveJob } from "./jobs.ts";
import { BIN_FOLDER, type Manifest, makeCopy, PACK_FILE, put } from "./scratch.ts";

/** One engine of the route starts on a fresh copy. */
export async function begin(job: Job, leg: number, desk: Desk): Promise<Begun> {
  const root = copyOf(job, leg);
  const { agent, engine, minutes } = job.cell.route[leg] as Leg;
  const manifest = await desk.withSnapshot((snapshot) => makeCopy(root, snapshot, { ...job.cell, agent, minutes }));
  const { files = {} } = launchOf(desk.engine(engine) as Engine, desk.root);
  for (const [path, text] of Object.entries(files)) put(root, path, text);
  return launch(job, { leg, isRetry: false, manifest }, readFileSync(join(root, PACK_FILE), "utf8"), desk);
}

/** The same engine starts again on its own files, and is told why they were refused. */
export function beginAgain(job: Job, { leg, manifest, number }: Begun, diagnostics: Diagnostic[], desk: Desk): Begun {
  const pack = readFileSync(join(attemptFolderOf(job, number), PACK_FILE), "utf8");
  return launch(job, { leg, isRetry: true, manifest }, withRefusal(pack, diagnostics), desk);
}

function launch(job: Job, next: Pick<Begun, "leg" | "isRetry" | "manifest">, pack: string, desk: Desk): Begun {
  const { engine, minutes } = job.cell.route[next.leg] as Leg;
  const { argv, declared, limit, hangsAtLimit = false } = launchOf(desk.engine(engine) as Engine, desk.root);
  const number = job.work.attempts.length + 1;
  const folder = attemptFolderOf(job, number);
  const cwd = copyOf(job, next.leg);
  // The pack lies outside the copy too: once a worker has been there, a write into it could follow a planted link.
  const input = join(folder, PACK_FILE);
  mkdirSync(folder, { recursive: true });
  writeFileSync(input, pack);

  const secrets = secretsOf(declared, process.env).flatMap(([name]) => (declared.includes(name) ? name : []));
  job.begun = { ...next, number, start: desk.now(), secrets };
  saveJob(job);
  const env = {
    ...workerEnvironment(declared, process.env, join(cwd, BIN_FOLDER)),
    ...cellVariables(job, next.manifest, cwd),
    GATEBOOK_PACK: input,
    GATEBOOK_ATTEMPT: next.isRetry ? "2" : "1",
    GATEBOOK_NOW: job.begun.start,
  };
  const { source, flags } = limit;
  startAttempt(folder, { argv, cwd, input, seconds: minutes * 60, limit: { source, flags }, hangsAtLimit }, env);
  return job.begun;
}

function cellVariables({ cell }: Job, { agent, record }: Manifest, cwd: string): Record<string, string> {
  return {
    GATEBOOK_SUBJECT: cell.subject,
    GATEBOOK_ROLE: cell.role,
    GATEBOOK_LANE: cell.lane,
    GATEBOOK_AGENT: agent,
    GATEBOOK_RECORD: join(cwd, fromRoot(record.path)),
  };
}

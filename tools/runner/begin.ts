// The copy, the blank record and job.json are all on disk before an engine starts, so that a crash can be resumed.
import { REPORT_FILE } from "../engines/watch.ts";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, GatebookError } from "../core/diagnostic.ts";
import { startAttempt } from "../engines/attempt.ts";
import { secretsOf, workerEnvironment } from "../engines/environment.ts";
import { launchOf } from "../engines/launch.ts";
import { withRefusal } from "../packs/pack.ts";
import type { Leg } from "../planner/cell.ts";
import { fromRoot } from "../store/log-files.ts";
import { attemptFolderOf, type Begun, copyOf, dollarsLeftTo, type Job, saveJob } from "./jobs.ts";
import { type Manifest, makeCopy, PACK_FILE, put, putGatebook, resetHiddenFiles } from "./scratch.ts";
import type { WorkContext } from "./work-context.ts";

/** One engine of the route starts on a fresh copy. */
export async function begin(job: Job, leg: number, context: WorkContext): Promise<Begun> {
  const root = copyOf(job, leg);
  const { agent, minutes } = job.cell.route[leg] as Leg;
  const manifest = await context.withSnapshot((snapshot) => makeCopy(root, snapshot, { ...job.cell, agent, minutes }));
  return launch(job, { leg, isRetry: false, manifest }, readFileSync(join(root, PACK_FILE), "utf8"), context);
}

/** The same engine starts again on its own files, and is told why they were refused. */
export async function beginAgain(
  job: Job,
  { leg, manifest, number }: Begun,
  diagnostics: Diagnostic[],
  context: WorkContext,
): Promise<Begun> {
  await resetHiddenFiles(copyOf(job, leg));
  const pack = readFileSync(join(attemptFolderOf(job, number), PACK_FILE), "utf8");
  return launch(job, { leg, isRetry: true, manifest }, withRefusal(pack, diagnostics), context);
}

function launch(
  job: Job,
  next: Pick<Begun, "leg" | "isRetry" | "manifest">,
  pack: string,
  context: WorkContext,
): Begun {
  const { engine: name, minutes } = job.cell.route[next.leg] as Leg;
  const engine = context.engine(name);
  if (!engine) {
    const message = `The engine ${name} was changed or taken out as it was about to start.`;
    throw new GatebookError({ rule: "no-engine", message, mend: "Run again. `gatebook doctor` says what is missing." });
  }
  const dollars = dollarsLeftTo(job);
  const {
    argv,
    declared,
    limit,
    hangsAtLimit = false,
    files = {},
  } = launchOf(engine, context.root);
  const number = job.work.attempts.length + 1;
  const folder = attemptFolderOf(job, number);
  const cwd = copyOf(job, next.leg);
  for (const [path, text] of Object.entries(files)) put(cwd, path, text);
  // The pack and the PATH lie outside the copy, where a worker could plant a link or a program.
  const input = join(folder, PACK_FILE);
  put(folder, PACK_FILE, pack);
  const bin = putGatebook(folder);

  const secrets = secretsOf(declared, process.env).flatMap(([name]) => (declared.includes(name) ? name : []));
  job.begun = { ...next, number, start: context.now(), secrets, engine };
  saveJob(job);
  const env = {
    ...workerEnvironment(declared, process.env, bin),
    ...cellVariables(job, next.manifest, cwd),
    GATEBOOK_PACK: input,
    GATEBOOK_ATTEMPT: next.isRetry ? "2" : "1",
    GATEBOOK_NOW: job.begun.start,
    GATEBOOK_SECONDS: String(minutes * 60),
    GATEBOOK_REPORT: join(folder, REPORT_FILE),
    ...(dollars !== undefined && { GATEBOOK_DOLLARS: String(dollars) }),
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

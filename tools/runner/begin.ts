// The copy, the blank record and job.json are all on disk before an engine starts, so that a crash can be resumed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, GatebookError } from "../core/diagnostic.ts";
import { secretsOf } from "../engines/environment.ts";
import { launchOf } from "../engines/launch.ts";
import { withLessTime, withRefusal } from "../packs/pack.ts";
import type { Leg } from "../planner/cell.ts";
import { unavailableRuntimes } from "../sandbox/trial.ts";
import { fromRoot } from "../store/log-files.ts";
import { attemptFolderOf, type Begun, copyOf, dollarsLeftTo, type Job, saveJob } from "./jobs.ts";
import { type Manifest, makeCopy, PACK_FILE, resetHiddenFiles } from "./scratch.ts";
import { startEngine } from "./start-engine.ts";
import type { WorkContext } from "./work-context.ts";

/** One engine of the route starts on a fresh copy. */
export async function begin(job: Job, leg: number, context: WorkContext): Promise<Begun> {
  const root = copyOf(job, leg);
  const { agent, minutes } = job.cell.route[leg] as Leg;
  const cell = { ...job.cell, agent, minutes, unavailable: await unavailableRuntimes(context.policy()) };
  const manifest = await context.withLedger((current) => makeCopy(root, current, cell));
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
  const { engine: name, minutes: planned } = job.cell.route[next.leg] as Leg;
  const minutes = Math.min(planned, context.minutesLeft?.() ?? planned);
  const prompt = minutes < planned ? withLessTime(pack, minutes) : pack;
  const engine = context.engine(name);
  if (!engine) {
    const message = `The engine ${name} was changed or taken out as it was about to start.`;
    throw new GatebookError({ rule: "no-engine", message, mend: "Run again. `gatebook doctor` says what is missing." });
  }
  const { root } = context;
  const { declared } = launchOf(engine, root);
  const secrets = secretsOf(declared, process.env).flatMap(([name]) => (declared.includes(name) ? name : []));
  const begun = { ...next, number: job.work.attempts.length + 1, start: context.now(), secrets, engine };
  const [folder, cwd] = [attemptFolderOf(job, begun.number), copyOf(job, next.leg)];
  const variables = {
    ...cellVariables(job, next.manifest, cwd),
    GATEBOOK_ATTEMPT: next.isRetry ? "2" : "1",
    GATEBOOK_NOW: begun.start,
  };
  const start = { root, folder, cwd, prompt, seconds: minutes * 60, dollars: dollarsLeftTo(job), variables };
  startEngine(engine, { ...start, isCopy: true }, () => {
    job.begun = begun;
    saveJob(job);
  });
  return begun;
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

// One job of the matrix. It has its engine's secrets, and neither the key nor a token: work is checked and handed back.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import type { Engine } from "../../core/generated/types.ts";
import { keysOf, policyOf } from "../../core/state.ts";
import { engineName } from "../../core/work.ts";
import { secretsOf } from "../../engines/environment.ts";
import { launchOf, missingProgram } from "../../engines/launch.ts";
import { OUTPUT_FILE } from "../../engines/watch.ts";
import { statOf } from "../../git/worktree.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import { CopyDryRun } from "../check-copy.ts";
import { keepJob, newJob, workFolderOf } from "../jobs.ts";
import { ledgerOnDisk } from "../scratch.ts";
import { withoutSecrets } from "../secrets.ts";
import { workCell } from "../work-cell.ts";
import type { Watching, WorkContext } from "../work-context.ts";
import { type JobResult, writeJobResult } from "./job-result.ts";
import type { Ticket } from "./ticket.ts";

const SHORTEST_RETRY_MINUTES = 5;

/** `secretNames` are the variables that the job's secret set. */
export async function workTicket(
  dir: string,
  ticket: Ticket,
  folder: string,
  { secretNames = [], ...watching }: Watching & { secretNames?: string[] },
): Promise<JobResult> {
  const ledger = openLedger(dir);
  const { root, state } = ledger;
  if (state.size !== ticket.base)
    throw wrongCall(
      "This is not the ledger on which the cell was leased.",
      "Check out the commit that the lease gave.",
    );
  const engine = (name: string | null): Engine | undefined =>
    policyOf(state).engines.find((each) => engineName(each) === name);
  demandProgram(engine(ticket.cell.engine), root);

  const jobResult: JobResult = { attempts: [], changes: [] };
  const minutesLeft = countdownFrom(ticket.minutes);
  const context: WorkContext = {
    root,
    engine,
    now,
    policy: () => policyOf(state),
    endOf: now,
    withLedger: async (use) => use(ledgerOnDisk(ledger)),
    minutesLeft,
    renew: async (_job, leg) => minutesLeft() >= Math.min(leg.minutes, SHORTEST_RETRY_MINUTES),
    count: async (_job, attempt) => void jobResult.attempts.push(attempt),
    async submit(offer) {
      // A dry run changes its state, so each has its own.
      const checked = await new CopyDryRun(openLedger(root)).offer(offer);
      if (checked.result === "refused" || offer.fileless) return checked;
      jobResult.changes = offer.changes;
      return { ...checked, ids: [], news: undefined, submitted: "an artifact" };
    },
  };
  const job = newJob(workFolderOf(root, `${keysOf(state).origin} in a batch`), ticket.cell, ticket.work);
  await workCell(job, context, watching);
  const kept = keepJob(job, jobResult.changes.length > 0);
  writeJobResult(folder, ticket, jobResult);
  const declared = launchOf(engine(ticket.cell.engine) as Engine, root).declared;
  // Beside the results' folder, whose files the later jobs read.
  copyOutput(kept, join(folder, "..", "output"), secretsOf([...declared, ...secretNames], process.env));
  return jobResult;
}

/** It starts when it is first read, which is when the first attempt starts. */
function countdownFrom(minutes: number): () => number {
  let start: number | undefined;
  return () => {
    const time = performance.now();
    start ??= time;
    return minutes - (time - start) / 60_000;
  };
}

/** What each attempt printed and its transcript, for an artifact, which no forge masks. */
function copyOutput(jobFolder: string, to: string, secrets: [string, string][]): void {
  for (const attempt of readdirSync(jobFolder).filter((name) => name.startsWith("attempt-"))) {
    for (const name of [OUTPUT_FILE, "transcript.jsonl"]) {
      const file = join(jobFolder, attempt, name);
      if (!statOf(file)?.isFile()) continue;
      mkdirSync(join(to, attempt), { recursive: true });
      writeFileSync(join(to, attempt, name), withoutSecrets(readFileSync(file, "utf8"), secrets));
    }
  }
}

function demandProgram(engine: Engine | undefined, root: string): void {
  const program = engine && missingProgram(engine, root);
  if (program === undefined) return;
  const mend = "Install it in .github/gatebook/engines.sh, or leave its engine out with the variable GATEBOOK_ENGINES.";
  throw new GatebookError({ rule: "no-engine", message: `This runner has no program ${program}.`, mend });
}

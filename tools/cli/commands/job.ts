// The jobs of templates/workflows/. A submission's refusal is an answer, and fails none of them without `--strict`.

import { join, resolve } from "node:path";
import util from "node:util";
import { wrongCall } from "../../core/diagnostic.ts";
import { own } from "../../core/json.ts";
import { policyOf } from "../../core/state.ts";
import { counted, listed } from "../../core/wording.ts";
import { addSummary, isOnActions, setOutputs } from "../../github/actions.ts";
import { answeringFrom, type Replays, readReplays, recordingInto, writeReplays } from "../../observer/recorded.ts";
import { reducePulls } from "../../pulls/drain.ts";
import { dryRunPulls } from "../../pulls/dry-run.ts";
import { updateQueueIssue } from "../../pulls/queue-issue.ts";
import { dryRunBatch, landBatch } from "../../runner/batch/land.ts";
import { leaseBatch } from "../../runner/batch/lease.ts";
import { readTicket, ticketsIn } from "../../runner/batch/ticket.ts";
import { workTicket } from "../../runner/batch/work.ts";
import { openRepository, tipToRead } from "../../store/branch.ts";
import { namedBranch } from "../../store/named-branch.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";
import { LiveView, NOTHING_LANDED } from "../live-view.ts";
import { hasRejectedPush, replyTo, summaryOf } from "../reduction.ts";

/** A workflow passes an empty string for what is not set. */
type Job = Call<
  Partial<Record<"folder" | "matrix" | "admit" | "ticket" | "engines" | "k" | "minutes", string>> & { strict?: boolean }
>;

/** The whole matrix must fit in one environment variable. */
const MOST_SLOTS = 32;
/** GitHub's limit on a self-hosted runner: five days. */
const LONGEST_JOB_MINUTES = 7200;

const STEPS: Record<string, (job: Job) => Promise<Reply>> = { replay, reduce, lease, work };

export function run(job: Job): Promise<Reply> {
  const step = own(STEPS, job.args[0] ?? "");
  if (!step) throw wrongCall(`There is no job ${job.args[0]}.`, `Use ${listed(Object.keys(STEPS), "or")}.`);
  return step(job);
}

async function replay(job: Job): Promise<Reply> {
  const { matrix, admit } = job.options;
  const replays: Replays = {};
  const file = replaysOf(job);
  const replay = recordingInto(replays);
  const dryRun = await (matrix
    ? dryRunBatch(job.dir, { tickets: ticketsIn(matrix), folder: workOf(job), replay })
    : dryRunPulls(job.dir, { admit, replay }));
  writeReplays(file, replays);
  const { json, text } = replyTo(dryRun, "would");
  return { json, text: `${text}\n${counted(Object.keys(replays).length, "anchor")} replayed.` };
}

async function reduce(job: Job): Promise<Reply> {
  const { matrix, admit, strict } = job.options;
  if (isOnActions() && !matrix && !process.env.GATEBOOK_KEY) {
    const text = "The secret GATEBOOK_KEY is not set, so nothing was landed or answered.";
    addSummary(`${text}\n`);
    return { json: { submissions: [], notices: [text] }, text };
  }
  const replay = answeringFrom(readReplays(replaysOf(job)));
  const batch = matrix
    ? await landBatch(job.dir, { tickets: ticketsIn(matrix), folder: workOf(job), replay })
    : undefined;
  const reduction = batch ?? (await reducePulls(job.dir, { admit, replay }));
  reduction.notices.push(...(await updateQueueIssue(job.dir)));
  const repository = openRepository(job.dir);
  setOutputs({ commit: tipToRead(repository, namedBranch(repository).branch) });
  addSummary(summaryOf(reduction, "did"));
  // A worker's submission that waits is held only by this run's artifacts.
  const isStranded = !!matrix && reduction.submissions.some(({ result }) => result === "waiting");
  const isFruitless = !!matrix && !!strict && !batch?.attempts.some(({ outcome }) => outcome === "landed");
  const reply = replyTo(reduction, "did");
  const text = isFruitless ? `${reply.text}\n${NOTHING_LANDED} The jobs' \`output-\` artifacts say why.` : reply.text;
  return { ...reply, text, failed: isStranded || isFruitless || hasRejectedPush(reduction) };
}

async function lease({ dir, options: { k, minutes, engines = "" } }: Job): Promise<Reply> {
  const names = engines.split(",").flatMap((name) => name.trim() || []);
  const leased = await leaseBatch(dir, {
    k: countOf("--k", k || undefined, MOST_SLOTS),
    jobMinutes: countOf("--minutes", minutes || undefined, LONGEST_JOB_MINUTES),
    engines: names,
  });
  for (const notice of leased.notices) addSummary(`${notice}\n\n`);
  const rows = leased.matrix.include;
  setOutputs({ commit: leased.commit, cells: String(rows.length), matrix: JSON.stringify(leased.matrix) });
  const lines = [`${counted(rows.length, "cell")} leased.`, ...rows.map(({ cell, engine }) => `${cell}: ${engine}`)];
  return { json: leased, text: [...lines, ...leased.notices].join("\n") };
}

async function work(job: Job): Promise<Reply> {
  const ticket = readTicket(job.options.ticket ?? "");
  // One secret holds all of an engine's variables, so that the workflow need not know their names.
  const secrets = util.parseEnv(process.env.GATEBOOK_ENGINE_SECRETS ?? "");
  Object.assign(process.env, secrets);
  const view = new LiveView(
    job.json ? process.stderr : process.stdout,
    policyOf(openLedger(job.dir).state),
    "handed back",
  );
  const { attempts, changes } = await workTicket(job.dir, ticket, workOf(job), {
    onEvent: (event) => view.show(event),
    secretNames: Object.keys(secrets),
  }).finally(() => view.close());
  return { json: { attempts, files: changes.length }, text: `${counted(changes.length, "file")} handed back.` };
}

/** Two folders, so that nothing in a worker's artifact can pass for the results of replays. */
const replaysOf = (job: Job): string => join(folderOf(job), "replays", "replays.json");
const workOf = (job: Job): string => join(folderOf(job), "work");

function folderOf({ dir, options: { folder } }: Job): string {
  if (!folder) throw wrongCall("This job needs a place for artifacts.", "Give one with --folder.");
  return resolve(dir, folder);
}

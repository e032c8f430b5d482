// Works one leased cell, through every attempt. It can resume a job from any point that was saved.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { endOfAttempt } from "../engines/attempt.ts";
import type { Ending } from "../engines/watch.ts";
import { cellInWords, type Leg } from "../planner/cell.ts";
import { BUSY_SECONDS } from "../planner/run-state.ts";
import { begin, beginAgain } from "./begin.ts";
import { type Conclusion, conclude } from "./conclude.ts";
import { attemptFolderOf, type Begun, copyOf, dollarsLeftTo, type Job, saveJob } from "./jobs.ts";
import type { Watching, WorkContext } from "./work-context.ts";
import { LOGGED_AS_NOOP, noopOffer } from "./worker-offer.ts";

/** Refusals that no second try can mend: the ledger has moved on. */
const OVERTAKEN = ["stale", "not-eligible", "different-minds"];
export const MOST_BUSY_TRIES = 5;
/** In seconds. For a longer wait the engine rests, and the cell is given up. */
const LONGEST_BUSY_WAIT = 600;

/** Gives the last attempt's conclusion. If that is `waiting`, calling it again offers the same work again. */
export async function workCell(job: Job, context: WorkContext, watching: Watching = {}): Promise<Conclusion> {
  const { cell } = job;
  const { signal, onEvent } = watching;
  let how: "first" | "fallback" | "retry" | "resumed" = job.begun ? "resumed" : "first";
  let begun = job.begun ?? (await begin(job, 0, context));
  for (;;) {
    if (!begun.waits) onEvent?.({ type: "started", cell, leg: cell.route[begun.leg] as Leg, at: begun.start, how });
    const ending = await endOfAttempt(attemptFolderOf(job, begun.number), signal);
    const conclusion = await conclude(job, begun, ending, context);
    if (begun.waits && conclusion.attempt.outcome === "waiting") return conclusion;
    await account(job, begun, conclusion, context);
    onEvent?.({ type: "attempted", cell, ...conclusion });

    const next: Begun | undefined = signal?.aborted
      ? undefined
      : ((await nextAttempt(job, begun, ending, conclusion, context)) ??
        (await afterBusyWait(job, begun, conclusion, context, watching)));
    if (!next) {
      if (isFruitless(conclusion)) await logNoop(job, conclusion, context);
      return conclusion;
    }
    how = next.isRetry || next.leg === begun.leg ? "retry" : "fallback";
    begun = next;
  }
}

async function account(job: Job, begun: Begun, { attempt, result }: Conclusion, context: WorkContext): Promise<void> {
  if (!begun.waits) await context.count(job, attempt);
  const waits = result?.diagnostics.find(({ level }) => level === "wait")?.message ?? "the reducer was busy";
  if (attempt.outcome === "waiting") job.begun = { ...begun, waits };
  else {
    job.begun = undefined;
    job.work.attempts.push(attempt);
  }
  saveJob(job);
}

/** A refused record goes back to its engine once. An engine that never got to work hands over to the next. */
async function nextAttempt(
  job: Job,
  begun: Begun,
  ending: Ending,
  conclusion: Conclusion,
  context: WorkContext,
): Promise<Begun | undefined> {
  const { route } = job.cell;
  const { attempt, result } = conclusion;
  if (attempt.cutOff === "money") return undefined;
  if (result && attempt.outcome === "refused") {
    const mayRetry = !begun.isRetry && ending.how !== "timeout" && !isOvertaken(conclusion);
    if (mayRetry && (await mayRun(job, route[begun.leg] as Leg, context)))
      return beginAgain(job, begun, result.diagnostics, context);
  }
  if (attempt.outcome !== "failed-fast" && attempt.outcome !== "rate-limit") return undefined;
  for (const [index, leg] of route.entries()) {
    if (index > begun.leg && (await mayRun(job, leg, context))) return begin(job, index, context);
  }
  return undefined;
}

/**
 * A busy provider that no other engine can stand in for is tried again, after the wait that it names or one that
 * doubles. An engine's own retries of a call last only a minute or so.
 */
async function afterBusyWait(
  job: Job,
  begun: Begun,
  { attempt: { failure, outcome } }: Conclusion,
  context: WorkContext,
  { signal, onEvent }: Watching,
): Promise<Begun | undefined> {
  const leg = job.cell.route[begun.leg] as Leg;
  if (failure?.kind !== "busy" || outcome !== "rate-limit") return undefined;
  const tries = job.work.attempts.filter((each) => each.failure?.kind === "busy").length;
  const seconds = failure.seconds ?? BUSY_SECONDS * 2 ** (tries - 1);
  if (tries >= MOST_BUSY_TRIES || seconds > LONGEST_BUSY_WAIT || !(await mayRun(job, leg, context))) return undefined;
  const message = `${cellInWords(context.policy(), job.cell)}: ${leg.engine} tries again in ${Math.ceil(seconds)} s.`;
  onEvent?.({ type: "notice", message });
  await sleep(seconds * 1000, undefined, { signal }).catch(() => undefined);
  if (signal?.aborted || !(await mayRun(job, leg, context))) return undefined;
  rmSync(copyOf(job, begun.leg), { recursive: true, force: true });
  return begin(job, begun.leg, context);
}

async function mayRun(job: Job, leg: Leg, context: WorkContext): Promise<boolean> {
  return context.engine(leg.engine) !== undefined && dollarsLeftTo(job) !== 0 && context.renew(job, leg);
}

function isOvertaken({ result }: Conclusion): boolean {
  return result?.diagnostics.some(({ rule }) => OVERTAKEN.includes(rule)) ?? false;
}

function isFruitless(conclusion: Conclusion): boolean {
  return LOGGED_AS_NOOP.includes(conclusion.attempt.outcome) && !isOvertaken(conclusion);
}

async function logNoop({ cell, work }: Job, { attempt: { agent } }: Conclusion, context: WorkContext): Promise<void> {
  await context.submit(await context.withLedger(({ state }) => noopOffer(state, { ...cell, agent }, work)));
}

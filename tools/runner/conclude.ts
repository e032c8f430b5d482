// The result of an attempt, once its engine has ended.

import { type Attempt, type AttemptEnding, stopsEngine } from "../core/work.ts";
import { secretsOf } from "../engines/environment.ts";
import { type Reported, readReport } from "../engines/read-report.ts";
import type { Ending } from "../engines/watch.ts";
import { errorIn, type Offer } from "../ledger/offer.ts";
import type { Leg } from "../planner/cell.ts";
import { outcomeOfSilence } from "../planner/run-state.ts";
import type { Result } from "../writer/results.ts";
import { attemptFolderOf, type Begun, copyOf, type Job } from "./jobs.ts";
import { readBack } from "./read-back.ts";
import { secretsIn, withoutSecrets } from "./secrets.ts";
import type { WorkContext } from "./work-context.ts";
import { offerHeaderOf } from "./worker-offer.ts";

export interface Conclusion {
  attempt: Attempt;
  result?: Result;
  /** The provider's own words for a failure. */
  said?: string;
}

/** Offers the work, if there is any. A changed record counts as work, whatever the engine printed or exited with. */
export async function conclude(job: Job, begun: Begun, ending: Ending, context: WorkContext): Promise<Conclusion> {
  const { engine, agent } = job.cell.route[begun.leg] as Leg;
  const times = { start: begun.start, end: context.endOf(begun.start, ending.seconds) };
  const { said: words, ...reported } = await readReport(attemptFolderOf(job, begun.number), begun.engine);
  if (ending.how === "timeout") reported.cutOff = "time";
  const said = words && { said: withoutSecrets(words, secretsOf(begun.secrets, process.env)) };
  const attemptOf = (outcome: AttemptEnding): Attempt => ({ engine, agent, outcome, ...times, ...reported });
  const withoutWork = endingWithoutWork(ending, reported, context);
  const { offer, proved } = readBack(copyOf(job, begun.leg), begun.manifest);
  if (!proved) return { attempt: attemptOf(withoutWork), ...said };

  const work = { ...job.work, attempts: [...job.work.attempts, attemptOf("landed")] };
  const signed: Offer = { ...offer, ...offerHeaderOf(begun.manifest, work) };
  const result = heldForSecrets(offer, begun) ?? (await context.submit(signed));
  const couldNotFinish = ending.how === "stopped" || reported.failure || (ending.limited && ending.status !== 0);
  const outcome = result.result === "refused" && couldNotFinish ? withoutWork : result.result;
  return { attempt: attemptOf(outcome), result, ...said };
}

function endingWithoutWork({ how, limited, seconds }: Ending, reported: Reported, context: WorkContext): AttemptEnding {
  const { failure, cutOff, usage } = reported;
  if (how === "stopped") return "interrupted";
  if (how === "lost") return "fault";
  if (failure) return stopsEngine(failure.kind) ? "failed-fast" : "rate-limit";
  // An allowance that cannot pay for one call says nothing of the engine or the cell.
  if (cutOff === "money") return usage?.outputTokens ? "noop" : "interrupted";
  if (limited) return "rate-limit";
  if (how === "unstarted") return "failed-fast";
  if (how === "timeout") return "timeout";
  // A model that answered has tried the cell, however quickly it gave up.
  return usage?.outputTokens ? "noop" : outcomeOfSilence(seconds * 1000, context.policy());
}

/** Secrets are never saved. So work that an earlier run left can be searched for them only if this run has them too. */
function heldForSecrets(offer: Offer, { secrets, manifest }: Begun): Result | undefined {
  const { source } = offer;
  const diagnostics = secretsIn(offer, secretsOf(secrets, process.env));
  if (diagnostics.length > 0) return { source, result: "refused", ids: [], diagnostics };
  const unset = secrets.find((name) => !process.env[name]);
  if (!unset) return undefined;
  const message = `its engine was given ${unset}, which is not set, so the work cannot be searched for it`;
  const problem = errorIn(manifest.record.path, { rule: "secret", message, mend: `Run again with ${unset} set.` });
  return { source, result: "waiting", ids: [], diagnostics: [{ ...problem, level: "wait" }] };
}

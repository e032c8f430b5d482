import type { ForecastRecord } from "../core/generated/types.ts";
import { isBefore } from "../core/time.ts";
import { listed } from "../core/wording.ts";
import { liveClaim } from "./claims.ts";
import { postKind } from "./post.ts";
import type { Posting } from "./posting.ts";

export const forecastKind = postKind<ForecastRecord>({
  roles: "none",
  reasons: true,
  repeats: "freely",
  decide({ claim: id, probability }, posting) {
    const claim = liveClaim(id, "/claim", posting);
    if (claim?.answer) giveNumber(id, claim.answer, probability, posting);
    else if (claim) refuse("/claim", `${id} is not a forecast`, "Name a claim of the type `forecast`.", posting);
  },
});

/** Numbers are taken until the thread's date, or until somebody has read off the outcome. */
export function giveNumber(claim: string, answer: string, probability: number, posting: Posting): void {
  const { context, thread } = posting;
  const resolving = context.state.matters.pick(thread.matters).some((matter) => matter.answer !== null);
  if (resolving || thread.outcome !== null || !isBefore(context.now, thread.forecast?.closes ?? context.now)) {
    refuse("/probability", `${thread.id} takes no more forecasts`, "Take this post out.", posting);
  }
  context.record({ type: "forecast", thread: thread.id, claim, answer, probability });
}

/** One of the thread's answers, typed in any letter case. */
export function knownAnswer(typed: string, posting: Posting): string | undefined {
  const { id, forecast } = posting.thread;
  const answer = forecast?.answers.find((each) => each.toLowerCase() === typed.toLowerCase());
  if (!forecast)
    refuse("/answer", `${id} is not a forecast`, "Open a thread with `answers`, `closes` and `source`.", posting);
  else if (!answer)
    refuse("/answer", `"${typed}" is not an answer of ${id}`, `Use ${listed(forecast.answers, "or")}.`, posting);
  return answer;
}

function refuse(pointer: string, message: string, mend: string, { context }: Posting): void {
  context.refuse(pointer, { rule: "bad-forecast", message, mend });
}

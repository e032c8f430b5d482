import { answerText } from "../report/answer.ts";
import { page, plain, section } from "../report/markdown.ts";
import { type Reduction, reductionInWords, type Tense } from "../writer/results.ts";
import type { Reply } from "./command.ts";

/** A summary may hold 1 MiB. */
const MOST_SUMMARISED = 20;

/** Only a refusal fails: nothing is wrong with a submission that waits. */
export function replyTo(reduction: Reduction, tense: Tense): Reply {
  return {
    json: reduction,
    text: reductionInWords(reduction, tense),
    failed: reduction.submissions.some(({ result }) => result === "refused"),
  };
}

/** A rejected push leaves a pull request waiting. The command then fails, so that an owner notices. */
export function hasRejectedPush({ submissions }: Reduction): boolean {
  return submissions.some(({ diagnostics }) => diagnostics.some(({ rule }) => rule === "push-rejected"));
}

/** For the page of a workflow's run. */
export function summaryOf({ submissions }: Reduction, tense: Tense): string {
  const sections = submissions
    .slice(0, MOST_SUMMARISED)
    .map((result) => section(plain(result.source), answerText(result, { isEarly: tense === "would" })));
  const rest = submissions.length - sections.length;
  return page(sections.join("\n") || "Nothing to land.", rest > 0 ? `${rest} more are in the step's log.` : "");
}

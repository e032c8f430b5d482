import { answerText } from "../report/answer.ts";
import { page, plain, section } from "../report/markdown.ts";
import type { Reduction, Result } from "../writer/results.ts";
import type { Reply } from "./command.ts";
import { oneLine, renderDiagnostic } from "./terminal.ts";

/** A summary may hold 1 MiB. */
const MOST_SUMMARISED = 20;

const WORDS = {
  did: { landed: "landed", refused: "refused", waiting: "waiting" },
  would: { landed: "would land", refused: "would be refused", waiting: "would wait" },
};

/** Only a refusal fails: nothing is wrong with a submission that waits. */
export function replyTo(reduction: Reduction, tense: keyof typeof WORDS): Reply {
  const { submissions, notices } = reduction;
  const results = submissions.length > 0 ? submissions.map((result) => render(result, tense)) : ["Nothing to land."];
  const text = [...results, ...notices.map(oneLine)].join("\n");
  return { json: reduction, text, failed: submissions.some(({ result }) => result === "refused") };
}

/** A rejected push leaves a pull request waiting. The command then fails, so that an owner notices. */
export function hasRejectedPush({ submissions }: Reduction): boolean {
  return submissions.some(({ diagnostics }) => diagnostics.some(({ rule }) => rule === "push-rejected"));
}

/** For the page of a workflow's run. */
export function summaryOf({ submissions }: Reduction, tense: keyof typeof WORDS): string {
  const sections = submissions
    .slice(0, MOST_SUMMARISED)
    .map((result) => section(plain(result.source), answerText(result, { isEarly: tense === "would" })));
  const rest = submissions.length - sections.length;
  return page(sections.join("\n") || "Nothing to land.", rest > 0 ? `${rest} more are in the step's log.` : "");
}

function render({ source, result, ids, diagnostics, news = "", repeat }: Result, tense: keyof typeof WORDS): string {
  const verb = repeat ? "had landed before" : WORDS[tense][result];
  return [
    `${oneLine(source)}: ${verb}${ids.length > 0 ? ` as ${ids.join(", ")}` : ""}`,
    ...news.split("\n").flatMap((line) => (line.startsWith("- ") ? `  ${line.slice(2)}` : [])),
    ...diagnostics.map(renderDiagnostic),
  ].join("\n");
}

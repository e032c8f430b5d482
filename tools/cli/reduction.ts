import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { oneLine } from "../core/diagnostic-text.ts";
import { listed, shortened } from "../core/wording.ts";
import { answerText } from "../report/answer.ts";
import { page, plain, section } from "../report/markdown.ts";
import { repositoryOf } from "../store/branch.ts";
import { fromRoot } from "../store/log-files.ts";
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

/** For `reduce` and `check`, which do not say that there is nothing to land while a record is in the inbox. */
export function replyBesideInbox(dir: string, reduction: Reduction, tense: Tense): Reply {
  const inbox = reduction.submissions.length === 0 && join(repositoryOf(dir)?.root ?? dir, fromRoot("inbox"));
  const names = inbox && existsSync(inbox) ? readdirSync(inbox).filter((name) => /^[^.#].*\.md$/i.test(name)) : [];
  if (names.length === 0) return replyTo(reduction, tense);
  const left = `${fromRoot("inbox/")} holds ${shortened(listed(names), 200)}, which this did not take. \`gatebook reduce\` takes the inbox when it is given no ref and no --pulls, unless ledger/.gitignore hides the file.`;
  const notices = [...reduction.notices, left];
  return { json: { ...reduction, notices }, text: notices.map(oneLine).join("\n") };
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

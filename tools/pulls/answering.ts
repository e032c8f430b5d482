// Which pull requests need a comment. The push closes those that land, so they are found in the log. That way a reducer
// that was killed after its push leaves the comments to the next one.

import { refusalStatus } from "../github/client.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { announce } from "../progress/steps.ts";
import { answerText } from "../report/answer.ts";
import { commitMessage } from "../report/commit-message.ts";
import { transactionsOf } from "../store/log-files.ts";
import type { Head } from "../writer/landing.ts";
import { numberIn } from "../writer/pull-source.ts";
import type { Result } from "../writer/results.ts";
import type { Answers } from "./answers.ts";
import type { Queue } from "./queue.ts";

const MOST_LOOKED_BACK = 256;

/** Gives a notice for each pull request on which the forge allows no comment. */
export async function answerAll(queue: Queue, head: Head, main: string, results: readonly Result[]): Promise<string[]> {
  announce("Answering pull requests");
  const { state } = head;
  const { size } = state;
  const answers = queue.answers(state);
  const landed = landedPulls(head, queue.forge.name);
  const notices: string[] = [];
  const attempt = (number: number, request: Promise<void>): Promise<void> =>
    request.catch((error) => {
      if (!refusalStatus(error)) throw error;
      notices.push(`Pull request ${number} could not be answered. ${error.message}`);
    });

  const fresh = results.flatMap(({ pull, result, repeat }) => (pull && result === "landed" && !repeat ? pull : []));
  for (const number of await unanswered(landed, fresh, answers)) {
    const transactions = landed.get(number) ?? [];
    const text = answerText({
      result: "landed",
      ids: transactions.flat().flatMap(({ id }) => id ?? []),
      news: transactions.map((entries) => commitMessage(state, entries)).join("\n"),
      diagnostics: results.flatMap(({ pull, result, diagnostics }) =>
        pull === number && result === "landed" ? diagnostics : [],
      ),
    });
    await attempt(number, answers.give(number, { result: "landed", size }, text));
  }

  for (const result of results) {
    const { pull: number, repeat, reverted } = result;
    if (!number || (result.result === "landed" && !repeat)) continue;
    const pull = reverted ? undefined : queue.pulls.find((each) => each.number === number);
    const mark = { result: result.result, size, head: pull?.head, main };
    await attempt(number, answers.give(number, mark, answerText(result, { head: pull?.head })));
    // A repeat makes no commit, so the forge would never close it.
    if (repeat && pull) await attempt(number, queue.forge.closePull(number));
  }
  return notices;
}

/** The transactions that each pull request made, in the order in which they last landed something. */
function landedPulls({ log }: Head, repository: string): Map<number, LedgerEntry[][]> {
  const landed = new Map<number, LedgerEntry[][]>();
  for (const entries of transactionsOf(log.entries())) {
    const [opening] = entries;
    const number = opening?.kind === "submission" ? numberIn(opening.data.source, repository) : undefined;
    if (number === undefined) continue;
    const earlier = landed.get(number) ?? [];
    landed.delete(number);
    landed.set(number, [...earlier, entries]);
  }
  return landed;
}

/** Landings are answered in their order, so the search back ends at the first that has its answer. */
async function unanswered(
  landed: ReadonlyMap<number, LedgerEntry[][]>,
  fresh: readonly number[],
  answers: Answers,
): Promise<number[]> {
  const owed = new Set(fresh);
  for (const [number, transactions] of [...landed].reverse().slice(0, MOST_LOOKED_BACK + fresh.length)) {
    if (owed.has(number)) continue;
    const mark = await answers.markOn(number);
    if (mark && mark.size > (transactions.at(-1)?.[0]?.seq ?? 0)) break;
    owed.add(number);
  }
  return [...landed.keys()].filter((number) => owed.has(number));
}

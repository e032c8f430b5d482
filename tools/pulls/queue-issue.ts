// Keeps one issue on the forge up to date with the owners' queue. An edit notifies nobody, so new items get a comment.
import { hasCode } from "../core/diagnostic.ts";
import { policyOf } from "../core/state.ts";
import type { Forge } from "../github/forge.ts";
import { type Need, queueOf } from "../report/queue.ts";
import { announcementOf, isQueueIssue, queueIssueOf } from "../report/queue-issue.ts";
import { tipToRead } from "../store/branch.ts";
import { now } from "../store/clock.ts";
import { filesAt } from "../store/intact.ts";
import { ledgerIn } from "../store/open.ts";
import { knownRun } from "../store/run-ref.ts";
import { Queue } from "./queue.ts";

/** Gives a notice if the forge fails or refuses. What has landed is not at stake, and the next run tries again. */
export async function updateQueueIssue(dir: string): Promise<string[]> {
  let needs: Need[] = [];
  try {
    const { repository, branch, forge } = new Queue(dir);
    const { state, read } = ledgerIn(repository.root, filesAt(repository, tipToRead(repository, branch)));
    needs = queueOf({ state, read, run: knownRun(repository, state), now: now() });
    await update(
      forge,
      needs,
      policyOf(state).owners.flatMap((handle) => state.people.get(handle)?.github ?? []),
    );
    return [];
  } catch (error) {
    // A batch can run with a plain git remote.
    if (!hasCode(error, "forge", "no-forge", "no-token")) throw error;
    const mend = "It needs the repository's issues turned on, and a token that may write them.";
    return needs.length ? [`The owners' queue could not be put in an issue. ${error.message} ${mend}`] : [];
  }
}

async function update(forge: Forge, needs: Need[], owners: number[]): Promise<void> {
  const marked = (await forge.openIssues()).filter(({ body }) => isQueueIssue(body));
  // Anyone can type the mark. It counts from this account, from an owner, or from an app that the repository let in.
  const trusted = marked.length ? [(await forge.account())?.id, ...owners] : [];
  const [issue, ...doubles] = marked.filter(({ author, isBots }) => isBots || trusted.includes(author));
  for (const { number } of doubles) await forge.editIssue(number, { state: "closed" });
  const { title, body } = queueIssueOf(needs);
  if (issue ? issue.body.startsWith(body) : needs.length === 0) return;
  const announcement = announcementOf(needs, issue?.body ?? "");
  const logins = announcement ? await Promise.all(owners.map((id) => forge.loginOf(id))) : [];
  const mentions = logins.flatMap((login) => (login ? `@${login}` : [])).join(" ");
  if (!issue) return forge.openIssue(title, `${body}\n\n${mentions}`.trim());
  // In this order, a run that is killed in between tells the owners twice, and not never.
  if (announcement) await forge.addComment(issue.number, `${announcement} ${mentions}`.trim());
  await forge.editIssue(issue.number, { title, body });
}

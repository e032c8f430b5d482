// A thread's README. It shows only what the thread's own entries decide, so that it changes only with them.
import { labelOf } from "../core/people.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import type { Thread } from "../referee/state.ts";
import { fateOf } from "./claim-fate.ts";
import { plain, section, table } from "./markdown.ts";
import { newsOf } from "./news.ts";
import { inFavourInWords } from "./referee.ts";
import { claimsOf, pollsOf, restsOnOnePerson } from "./thread.ts";

const RECENT_ENTRIES = 100;

export function threadTable(state: State): string {
  const rows = state.threads
    .values()
    .map(({ id, title, status, posts }) => [`[${id}](threads/${id}/README.md)`, plain(title), status, String(posts)]);
  return table(["Thread", "Question", "Status", "Posts"], rows);
}

export function threadView(state: State, thread: Thread): string[] {
  const link = (id: string | null): string => (id?.startsWith("P") ? `[${id}](posts/${id}.md)` : "");
  const claims = claimsOf(state, thread.id).map((claim) => [
    link(claim.id),
    `${claim.type}, ${claim.scope}`,
    fateOf(state, claim).is + (restsOnOnePerson(state, claim) ? " (on one person's agents)" : ""),
    plain(claim.title),
    plain(labelOf(claim.posted.by)),
  ]);
  const polls = pollsOf(state, thread.id).map(({ id, question, about, ballots, result, tally }) => [
    id,
    `${question} ${about}`,
    String(ballots.length),
    tally ? `${result}, with ${inFavourInWords(tally)}` : (result ?? "sealed"),
  ]);
  const history = (state.heads.last(thread.id, RECENT_ENTRIES) as LedgerEntry[]).map((entry) => [
    entry.at,
    link(entry.id),
    plain(
      newsOf(state, entry)
        .map(({ text }) => text)
        .join("; "),
    ),
  ]);
  return [
    `# ${thread.id}: ${plain(thread.title)}`,
    `**${thread.status}**${thread.outcome ? `: ${plain(thread.outcome)}` : ""}. Read the [question](thread.md)${thread.digest ? ` and the digest, ${link(thread.digest.post.id)}` : ""}.`,
    section("Claims", table(["Claim", "Type", "Status", "Title", "By"], claims)),
    section("Polls", table(["Poll", "Question", "Ballots", "Result"], polls)),
    section("Latest entries", table(["When", "Post", "What happened"], history)),
  ];
}

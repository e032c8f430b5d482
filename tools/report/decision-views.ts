import type { Decision } from "../consensus/state.ts";
import { formatId } from "../core/ids.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { auditOf, resultInWords, titleOf } from "./decision.ts";
import { bullets, plain, section, table } from "./markdown.ts";

const MOST_ROWS = 200;

/** The blocks of a file for each decision that these entries made. Like the decision, it never changes. */
export function decisionViews(state: State, entries: readonly LedgerEntry[]): [path: string, blocks: string[]][] {
  const ids = entries.flatMap(({ effects }) =>
    effects.flatMap((effect) => (effect.type === "decision" ? effect.id : [])),
  );
  return state.decisions.pick(ids).map((decision) => [`decisions/${decision.id}.md`, decisionView(decision)]);
}

function decisionView(decision: Decision): string[] {
  const earlier = decision.supersedes.map((id) => `[${id}](${id}.md)`).join(", ");
  return [
    `# ${decision.id}: ${plain(titleOf(decision))}`,
    `**${plain(resultInWords(decision))}**, at ${decision.at}.${earlier && ` It supersedes ${earlier}.`}`,
    ...auditOf(decision).map(({ heading, lines }) => section(plain(heading), bullets(lines.map(plain)))),
  ];
}

/** The latest of the decisions that stand. */
export function decisionTable(state: State): string {
  const standing: Decision[] = [];
  for (let number = state.counters.get("D") ?? 0; number > 0 && standing.length < MOST_ROWS; number--)
    standing.push(...state.decisions.pick([formatId("D", number)]).filter(({ supersededBy }) => !supersededBy));
  const rows = standing
    .reverse()
    .map((each) => [`[${each.id}](decisions/${each.id}.md)`, plain(titleOf(each)), plain(resultInWords(each))]);
  return table(["Decision", "About", "Result"], rows);
}

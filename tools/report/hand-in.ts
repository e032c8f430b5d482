// What leaves the ledger: a draft with its anchored numbers filled in, and tables for a spreadsheet.

import { quotedValue } from "../conveyor/readiness.ts";
import { rolesUnder } from "../conveyor/roles.ts";
import { findingsOf, gateOf, type Idea } from "../conveyor/state.ts";
import type { EvaluatedAnchor } from "../core/anchor.ts";
import { keysOf, policyOf, rulesOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { fillQuotes } from "../records/draft.ts";
import { anchorInFull, valueInWords } from "./anchors.ts";
import { caveatsOf, rowCaveat } from "./caveats.ts";
import { bullets, page, plain, table } from "./markdown.ts";
import { newsOf } from "./news.ts";
import { ideaStatusOf } from "./status.ts";
import { testTable } from "./views.ts";

export function filledDraft(state: State, idea: Idea, markdown: string): string {
  return fillQuotes(markdown, (quote) => {
    const value = quotedValue(state, idea, quote);
    return value === undefined ? undefined : plain(valueInWords(value));
  });
}

const ON_ANCHORS =
  "A gate moves only on an anchor, which shows that a number follows from code and data, and not that it is the right number to ask for.";
const ON_TESTS =
  "A gate passes only on tests that were frozen with the design. That does not show that they were the right tests to ask for.";

/** The gates and the anchors behind a draft, under the checkpoint with which a reader can check them. */
export function appendixOf(state: State, idea: Idea, checkpoint: string): string {
  const gates = policyOf(state).gates.map(({ name }) => ({ name, ...gateOf(idea, name) }));
  const findings = findingsOf(state, idea).filter(({ status }) => status !== "note");
  const cited = [...gates, ...idea.table, ...findings]
    .map(({ anchor }) => anchor)
    .concat(findings.map(({ closedOn }) => closedOn));
  const anchors = state.anchors.pick([...new Set(cited)].filter((id) => id !== null));
  const scripted = entriesOf(state, idea.id).some(({ by }) => by?.scripted)
    ? " Scripts, and not models, did some or all of this work."
    : "";
  const [origin = "", size, root] = checkpoint.split("\n");
  return page(
    "## Appendix: what was checked",
    `In its Gatebook ledger, ${idea.id} is ${idea.lifecycle}. ${idea.tests ? ON_TESTS : ON_ANCHORS}${scripted}`,
    bullets(caveatsOf(state, idea).map(plain)),
    testTable(state, idea),
    table(
      ["Gate", "Status", "Rests on"],
      gates.map(({ name, status, anchor, tests }) => [plain(name), status, anchor ?? plain(tests?.join(", ") ?? "")]),
    ),
    table(
      ["Feasibility", "Anchor"],
      idea.table.map((row) => [
        plain(row.item),
        [row.anchor ?? "none", rowCaveat(idea, row)].filter(Boolean).join(", "),
      ]),
    ),
    bullets(findings.map(({ id, severity, status, summary }) => `${severity} ${id}, ${status}: ${plain(summary)}`)),
    idea.score === null ? "" : `The last mock panel scored it ${idea.score} out of 10.`,
    bullets(anchors.map(anchorLine)),
    `This is as of the checkpoint of ${plain(origin)} at ${size} entries, with this root and key:`,
    ["```", root, ...(keysOf(state).key.match(/.{1,64}/g) ?? []), "```"].join("\n"),
  );
}

function anchorLine(evaluated: EvaluatedAnchor): string {
  const code = "code" in evaluated.anchor && evaluated.anchor.code ? `, by ${evaluated.anchor.code}` : "";
  return plain(`${anchorInFull(evaluated)[0]}${code}`);
}

/** One row an idea. A role's cell is its count of shifts that delivered. */
export function matrixRows(state: State, now: string): (string | number)[][] {
  const gates = policyOf(state).gates.map(({ name }) => name);
  const roles = rolesUnder(rulesOf(state)).filter((role) => role !== "R0");
  const rows = state.ideas.values().map((idea) => {
    const done = entriesOf(state, idea.id).flatMap((entry) =>
      entry.kind === "shift" && !entry.data.blocked ? entry.data.role : [],
    );
    const counts = roles.map((role) => done.filter((each) => each === role).length);
    return [
      idea.id,
      idea.title,
      idea.lifecycle,
      ...gates.map((name) => gateOf(idea, name).status),
      ...counts,
      ideaStatusOf(state, idea, now).next.join(" "),
    ];
  });
  return [["idea", "title", "lifecycle", ...gates, ...roles, "next"], ...rows];
}

export function shiftRows(state: State, entries: readonly LedgerEntry[]): string[][] {
  const rows = entries.flatMap((entry) => {
    if (entry.kind !== "shift") return [];
    const { id, at, by, data } = entry;
    const outcome = newsOf(state, entry)
      .slice(1)
      .map(({ text }) => text);
    const who = [by?.agent ?? "", by?.family ?? "", by?.model ?? "", String(by?.scripted ?? false)];
    return [[id ?? "", at, data.idea ?? "", data.role, ...who, String(data.blocked ?? false), outcome.join("; ")]];
  });
  return [["shift", "at", "idea", "role", "agent", "family", "model", "scripted", "blocked", "outcome"], ...rows];
}

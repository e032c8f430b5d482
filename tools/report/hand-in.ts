// What leaves the ledger: a draft with its anchored numbers filled in, and tables for a spreadsheet.

import { valuesOf } from "../conveyor/quotes.ts";
import { rolesUnder } from "../conveyor/roles.ts";
import { gateOf, type Idea } from "../conveyor/state.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { portableMarkdown } from "../records/markdown/portable.ts";
import { plain } from "./markdown.ts";
import { newsOf } from "./news.ts";
import { ideaStatusOf } from "./status.ts";

export function filledDraft(state: State, idea: Idea, markdown: string): string {
  return portableMarkdown(markdown, valuesOf(state, idea), plain);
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
    const how = [String(data.blocked ?? false), outcome.join("; "), String(by?.replayed ?? false)];
    return [[id ?? "", at, data.idea ?? "", data.role, ...who, ...how]];
  });
  return [
    ["shift", "at", "idea", "role", "agent", "family", "model", "scripted", "blocked", "outcome", "replayed"],
    ...rows,
  ];
}

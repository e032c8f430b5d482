import { ratingOf } from "../conveyor/rating.ts";
import { isLive } from "../conveyor/state.ts";
import type { State } from "../ledger/state.ts";
import { championStatuses, dueInWords } from "./champions.ts";
import { bullets, plain, section, table } from "./markdown.ts";
import { metricsOf } from "./metrics.ts";
import { metricsInWords } from "./metrics-text.ts";
import { SOURCE_COLUMNS, TRUST_COLUMNS, type TrustRow, trustTableOf } from "./trust.ts";

/** The overview's sections on champions, the portfolio and the metrics. A milestone is overdue by the log's own time. */
export function planningSections(state: State): string[] {
  const milestones = championStatuses(state, state.at).flatMap(({ idea, milestones }) =>
    milestones.map((each) => [idea, plain(each.name), dueInWords(each), each.status]),
  );
  const culls = state.ideas.values().flatMap((idea) => {
    const { advice } = ratingOf(state, idea);
    return isLive(idea) && advice?.to === "park"
      ? `${idea.id}: see [${advice.record}](portfolio/${advice.record}.md)`
      : [];
  });
  return [
    section("Champions", table(["Idea", "Milestone", "By", "Status"], milestones)),
    section("Proposed for parking", bullets(culls)),
    section("Metrics", table(["Metric", "Value"], metricsInWords(metricsOf(state)))),
  ];
}

export function trustSections(state: State): string[] {
  const { agents, families, sources } = trustTableOf(state);
  const tableOf = (heading: string, rows: TrustRow[]): string =>
    table(
      [heading, ...TRUST_COLUMNS.map(([name]) => name)],
      rows.map((row) => [plain(row.label), ...TRUST_COLUMNS.map(([, cell]) => cell(row))]),
    );
  return [
    agents.length
      ? "What each has offered, and how much of it held. No rule reads this table."
      : "Nobody has worked yet.",
    section("Agents", tableOf("Agent", agents)),
    section("Families", tableOf("Family", families)),
    section(
      "Sources",
      table(
        SOURCE_COLUMNS.map(([name]) => name),
        sources.map((row) => SOURCE_COLUMNS.map(([, cell]) => plain(cell(row)))),
      ),
    ),
  ];
}

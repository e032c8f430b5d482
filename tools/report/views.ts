// Views make a reducer's commit read as news, and let a ledger be browsed on the forge. Nothing reads them back.
// None depends on the clock, so a view changes only when its subject does.

import { findingsOf, gateOf, type Idea, isLive } from "../conveyor/state.ts";
import { agentNotices, labelOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { anchorInWords, thresholdInWords } from "./anchors.ts";
import { caveatsOf, rowCaveat } from "./caveats.ts";
import { decisionTable, decisionViews } from "./decision-views.ts";
import { conditionsOf, gateHistoryOf, standingInWords } from "./idea.ts";
import { bullets, page, plain, section, table } from "./markdown.ts";
import { proposalReady } from "./metrics.ts";
import { causeInWords, newsOf, testsNamed } from "./news.ts";
import { planningSections, trustSections } from "./planning-views.ts";
import { resultSummaryInWords, testSummaries } from "./tests.ts";
import { threadTable, threadView } from "./thread-view.ts";

const GENERATED = "<!-- Written by the reducer from the log. An edit here is refused. -->";

/** The views that these entries may have changed, by path under `ledger/`. `state` has them applied. */
export function viewsOf(state: State, entries: readonly LedgerEntry[]): Map<string, string> {
  return new Map([...ledgerViews(state), ...subjectViews(state, entries)]);
}

/** The views of the whole ledger, whose cost grows with it. */
export function ledgerViews(state: State): [string, string][] {
  const ideas = state.ideas.values();
  return [
    ["README.md", overview(state, ideas)],
    ["GRAVEYARD.md", graveyard(state, ideas)],
    ["TRUST_TABLE.md", page(GENERATED, "# Trust table", ...trustSections(state))],
  ];
}

/** The views of the ideas and threads that these entries are about. */
export function subjectViews(state: State, entries: readonly LedgerEntry[]): (readonly [string, string])[] {
  const all = entries.some(
    ({ kind }) => kind === "policy" || kind === "upgrade" || kind === "person" || kind === "departure",
  );
  const touched = all
    ? state.heads.entries().map(([subject]) => subject)
    : [...new Set(entries.map(({ subject }) => subject))];
  return [
    ...state.threads
      .pick(touched)
      .map((thread) => [`threads/${thread.id}/README.md`, page(GENERATED, ...threadView(state, thread))] as const),
    ...decisionViews(state, entries).map(([path, blocks]) => [path, page(GENERATED, ...blocks)] as const),
    ...state.ideas.pick(touched).map((idea) => [`ideas/${idea.id}/README.md`, ideaView(state, idea)] as const),
  ];
}

function overview(state: State, ideas: Idea[]): string {
  const { name, gates } = policyOf(state);
  const rows = ideas.map((idea) => [
    link(idea),
    plain(idea.title),
    plain([standingInWords(state, idea), ...caveatsOf(state, idea)].join("; ")),
    ...gates.map((gate) => gateOf(idea, gate.name).status),
  ]);
  return page(
    GENERATED,
    `# ${plain(name)}`,
    `**Proposal-ready: ${proposalReady(state)}** of ${ideas.length}. Killed ideas lie in the [graveyard](GRAVEYARD.md), and the [trust table](TRUST_TABLE.md) says whose work has held.`,
    agentNotices(state).join(" "),
    table(["Idea", "Title", "Lifecycle", ...gates.map((gate) => plain(gate.name))], rows) ||
      'No idea yet. Add one with `gatebook new idea "<title>"`.',
    ...planningSections(state),
    section("Threads", threadTable(state)),
    section("Decisions", decisionTable(state)),
  );
}

function graveyard(state: State, ideas: Idea[]): string {
  const rows = ideas.flatMap((idea) => {
    if (idea.lifecycle !== "killed" || !idea.cause) return [];
    const faults = idea.cause.by === "ruling" ? idea.cause.findings.map((id) => state.findings.get(id)?.summary) : [];
    return [[link(idea), plain(idea.title), plain(faults.join("; ")), plain(causeInWords(state, idea.cause))]];
  });
  return page(
    GENERATED,
    "# Graveyard",
    table(["Idea", "Title", "Fault", "Killed"], rows) || "No idea has been killed.",
  );
}

function ideaView(state: State, idea: Idea): string {
  const cause = idea.cause ? `, ${plain(causeInWords(state, idea.cause))}` : "";
  const anchor = (id: string | null, otherwise = ""): string => (id ? plain(anchorInWords(state, id)) : otherwise);
  const restsOn = ({ anchor: id, tests }: { anchor: string | null; tests?: string[] }, otherwise = ""): string =>
    tests?.length ? plain(testsNamed(tests)) : anchor(id, otherwise);
  const lacks = isLive(idea) ? conditionsOf(state, idea).flatMap((condition) => condition.lacks) : [];
  const gates = policyOf(state).gates.map(({ name }) => [
    plain(name),
    gateOf(idea, name).status,
    restsOn(gateOf(idea, name)),
  ]);
  const moves = gateHistoryOf(state, idea.id).map((move) => [
    move.at,
    move.record ?? "",
    `${plain(move.gate)}: ${move.from} → ${move.to}`,
    restsOn(move, `the ${move.on}`),
  ]);
  const findings = findingsOf(state, idea).map((each) => [
    each.id,
    each.severity,
    each.status,
    plain(each.summary),
    anchor(each.anchor),
  ]);
  return page(
    GENERATED,
    `# ${idea.id}: ${plain(idea.title)}`,
    `**${standingInWords(state, idea)}**${cause}. Read the [idea](idea.md)${idea.draft ? " and its [draft](draft.md)" : ""}.`,
    bullets(caveatsOf(state, idea).map(plain)),
    section("Between it and proposal-ready", bullets(lacks.map(plain))),
    section("Gates", table(["Gate", "Status", "Rests on"], gates)),
    section("Tests", testTable(state, idea)),
    section("Gate history", table(["When", "Record", "Move", "On"], moves)),
    section("Findings", table(["Finding", "Severity", "Status", "Summary", "Anchor"], findings)),
    section(
      "Feasibility",
      table(
        ["Item", "Shown by"],
        idea.table.map((row) => [
          plain(row.item),
          [anchor(row.anchor, row.test ? plain(`waits for ${testsNamed([row.test])}`) : "TODO"), rowCaveat(idea, row)]
            .filter(Boolean)
            .join("; "),
        ]),
      ),
    ),
    section("Shift log", table(["When", "Shift", "Role", "Agent", "Outcome"], shiftLog(state, idea))),
  );
}

function testTable(state: State, idea: Idea): string {
  const rows = testSummaries(state, idea).map((test) => {
    const results = test.results.map(
      (result) => `${result.by && labelOf(result.by)}: ${resultSummaryInWords(test, result)}`,
    );
    const assumes = test.spec?.assumptions.map((path) => `assumes ${path}`) ?? [];
    const needs = test.spec ? thresholdInWords(test.spec) : String(test.cites);
    return [test.gate, test.says, [needs, ...assumes].join("; "), results.join("; "), test.status].map(plain);
  });
  return table(["Gate", "Says", "Needs", "Results", "Status"], rows);
}

function shiftLog(state: State, idea: Idea): string[][] {
  return entriesOf(state, idea.id).flatMap((entry) => {
    if (entry.kind !== "shift") return [];
    const outcome = newsOf(state, entry)
      .slice(1)
      .map(({ text }) => plain(text.replace(/, on anchor .*/, "")));
    const agent = plain(entry.by ? labelOf(entry.by) : "");
    return [
      [
        entry.at,
        `[${entry.id}](shifts/${entry.id}.md)`,
        entry.data.role,
        agent,
        entry.data.blocked ? "blocked" : outcome.join("; "),
      ],
    ];
  });
}

function link({ id }: Idea): string {
  return `[${id}](ideas/${id}/README.md)`;
}

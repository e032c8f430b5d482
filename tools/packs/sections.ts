// The parts of a pack that show the ledger. Each has a fixed room, in characters, however long the history.

import { valuesOf } from "../conveyor/quotes.ts";
import { promotionLacks, quotedValue, readinessOf } from "../conveyor/readiness.ts";
import {
  awaitsRuling,
  doubtsOf,
  draftPath,
  type Finding,
  findingsOf,
  gateOf,
  type Idea,
  ideaPath,
  stands,
} from "../conveyor/state.ts";
import { ALL_MARKS } from "../conveyor/tests/state.ts";
import { inWords } from "../core/messages.ts";
import { labelOf } from "../core/people.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import { testedValue } from "../core/test.ts";
import { listed } from "../core/wording.ts";
import { cutOffInWords } from "../core/work.ts";
import { entriesOf, entryOf, type State } from "../ledger/state.ts";
import { cutOffOf } from "../planner/logged-work.ts";
import { valueAsText } from "../records/markdown/numbers.ts";
import { quotesIn, replaceSpans } from "../records/markdown/spans.ts";
import { lineAt, numbersOf, tracedInWords } from "../records/markdown/typed-numbers.ts";
import { readRecord } from "../records/record.ts";
import { lastRecords, recordPath } from "./files.ts";
import { causeOfDeath, nearestKilled } from "./graveyard.ts";
import { fileSection, type PackSources, textOf } from "./sources.ts";
import { specLines, thresholdOf, underControl } from "./tests.ts";
import { clipped, dataSection, listSection } from "./text.ts";
import { type Withheld, withoutNumbers } from "./withheld.ts";

const HANDOFFS = 5;
const NEAREST = 5;
const ESTIMATES = 5;
const DRAFT_ROOM = 12_000;

export function ideaSection(sources: PackSources, { id }: Idea, room = 12_000): string {
  return fileSection(sources, `The idea ${id}`, ideaPath(id), room);
}

/** Each quoted number is followed by its value, which is what a reader of the proposal will see. */
export function draftSection(sources: PackSources, idea: Idea, { withValues = true } = {}): string {
  if (!withValues) return fileSection(sources, `The draft of ${idea.id}`, draftPath(idea.id), DRAFT_ROOM);
  const path = `ledger/${draftPath(idea.id)}`;
  const draft = textOf(sources, draftPath(idea.id));
  const text = replaceSpans(draft, quotesIn(draft), ({ name, figures, start, end }) => {
    const value = quotedValue(sources.state, idea, name);
    if (value === undefined) return undefined;
    return `${draft.slice(start, end)} [= ${typeof value === "number" ? valueAsText(value, figures) : JSON.stringify(value)}]`;
  });
  return dataSection(`The draft of ${idea.id} (${path}), with each {{quote}}'s value added`, text, DRAFT_ROOM, path);
}

/** For the panel: the numbers that nothing computed, beside those that something did. */
export function numbersSection(sources: PackSources, idea: Idea): string {
  const [draft, values] = [textOf(sources, draftPath(idea.id)), valuesOf(sources.state, idea)];
  const numbers = numbersOf(draft, values);
  const typed = numbers.typed.map(({ text, line }) => ({ line, words: `typed, with no source: ${text}` }));
  const computed = quotesIn(draft).flatMap(({ name, start }) => {
    const found = values(name);
    if (!found) return [];
    const words = `computed${found.isTested ? "" : ", not tested"}: {{${name}}} = ${JSON.stringify(found.value)}`;
    return { line: lineAt(draft, start), words };
  });
  const lines = [...typed, ...computed]
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, words }) => `- line ${line}, ${words}`);
  return dataSection(
    `The draft's numbers (${tracedInWords(numbers)})`,
    lines.join("\n"),
    3000,
    `ledger/${draftPath(idea.id)}`,
  );
}

export function standingSection({ state }: PackSources, idea: Idea): string {
  const { gates, sections, conveyor, allowedHosts } = policyOf(state);
  const { pages } = policyOf(state).export;
  const lacks = idea.promoted
    ? Object.values(readinessOf(state, idea)).flat()
    : promotionLacks(state, idea).map((lack) => inWords(lack));
  const lines = [
    `Lifecycle: ${idea.lifecycle}${idea.review.paused ? ", with review paused" : ""}`,
    `Design: ${idea.frozen ? "frozen" : "not frozen"}; ${idea.repairs} of ${conveyor.repairs} repairs used`,
    `Gates: ${gates.map(({ name }) => `${name} ${gateOf(idea, name).status}`).join(", ")}`,
    ...(rulesOf(state).tests ? demandsOf(state, idea) : []),
    `Headings that the proposal (draft.md) needs: ${sections.join(", ")}`,
    pages ? `Page limit of the proposal: ${pages}. \`gatebook check\` counts a changed draft's pages` : "",
    `Hosts that may be cited: ${clipped(allowedHosts.join(", "), 500) || "none"}`,
    lacks.length ? `What keeps it from being ${idea.promoted ? "proposal-ready" : "promoted"}:` : "",
    ...lacks.map((lack) => `- ${clipped(lack, 200)}`),
  ];
  return dataSection(
    `Where ${idea.id} stands`,
    lines.join("\n"),
    rulesOf(state).tests ? 5000 : 3000,
    `\`gatebook why ${idea.id}\``,
  );
}

function demandsOf(state: State, { score }: Idea): string[] {
  const { gates, rows = [], conveyor } = policyOf(state);
  return [
    ...gates.map(({ name, afterPromotion, requires = ALL_MARKS }) => {
      const marks = requires.length ? `must be ${listed(requires)}` : "need only a threshold";
      return `- ${name} comes ${afterPromotion ? "after" : "before"} promotion, and its tests ${marks}`;
    }),
    ...(rows.length ? [`Rows that the feasibility table must have: ${clipped(rows.join(", "), 800)}`] : []),
    `A panel's score under ${conveyor.minScore} holds the draft back${score === null ? "" : `; the last was ${score}`}`,
  ];
}

/** The log keeps no free text, so handoffs come from the filed shifts. */
export function handoffsSection({ state, read }: PackSources, subject: string, withheld?: Withheld): string {
  const handoffs = lastRecords(state, subject, "shift", HANDOFFS).flatMap((id) => {
    const [path = ""] = recordPath(state, id);
    if (withheld?.shifts.has(id)) return `${id}, by ${byline(state, id)}: withheld, since it may give a result away`;
    const bytes = read(path);
    const shift = bytes && readRecord(path, bytes, policyOf(state).limits).record?.data;
    if (shift?.kind !== "shift") return [];
    const { done, found, next } = shift.handoff ?? {};
    const cutOff = cutOffOf(state, state.records.get(id) as { tx: number });
    const unfinished = cutOff && `it was ${cutOffInWords(cutOff)}`;
    const fields = Object.entries({ unfinished, exit: shift.exit, blocked: shift.blocked, done, found, next });
    const lines = fields.flatMap(([key, text]) => (text ? `- ${key}: ${clipped(text, 350)}` : []));
    return [`${id}, ${shift.role}, by ${byline(state, id)} (ledger/${path})`, ...lines].join("\n");
  });
  return dataSection(
    `The last handoffs (${subject}), latest first`,
    handoffs.reverse().join("\n\n"),
    7000,
    "the files named",
  );
}

/** Those that await a ruling come first, then those that stand, then the latest of the rest. */
export function findingsSection({ state }: PackSources, idea: Idea, withheld?: Withheld): string {
  const all = findingsOf(state, idea).filter(({ status }) => status !== "doubt");
  const upheld = all.filter(({ status }) => status === "upheld");
  const past = all.filter((finding) => !stands(finding)).slice(-8);
  const shown = [...all.filter(awaitsRuling), ...upheld, ...past].slice(0, 100);
  const items = shown.map((finding) => findingInWords(state, finding, withheld));
  const room = rulesOf(state).tests ? 14_000 : 8000;
  return listSection(`Findings on ${idea.id}`, items, "\n\n", room, `\`gatebook show ${idea.id}\``);
}

export function doubtsSection({ state }: PackSources, idea: Idea, withheld?: Withheld): string {
  const items = doubtsOf(state, idea).map((doubt) => findingInWords(state, doubt, withheld));
  const heading = `Doubts on ${idea.id}, which take no verdict and stand until they are withdrawn or an owner dismisses them`;
  return listSection(heading, items.reverse(), "\n\n", 4000, `\`gatebook show ${idea.id}\``);
}

export function tableSection({ state }: PackSources, idea: Idea, withheld?: Withheld): string {
  const rows = idea.table.map(({ item, anchor, test }) => {
    if (test) return `- ${item}: ${anchor ? "closed by" : "waits for"} the test ${test}`;
    return `- ${item}: ${anchor ? anchorInWords(state, anchor, withheld) : "TODO"}`;
  });
  const estimates = entriesOf(state, idea.id)
    .flatMap(({ effects }) => effects.filter((effect) => effect.type === "estimate"))
    .slice(-ESTIMATES)
    .map(
      ({ item, anchor }) =>
        `- ${item} (a first estimate, which closes no row): ${anchorInWords(state, anchor, withheld)}`,
    );
  return listSection("The feasibility table", [...rows, ...estimates], "\n", 4000, `\`gatebook show ${idea.id}\``);
}

export function owedSection({ state }: PackSources, idea: Idea, withheld?: Withheld): string {
  const points = idea.owed.map((id) => {
    const [entry, finding] = [entryOf(state, id), state.findings.get(id)];
    if (entry?.kind === "shift")
      return `- ${id}, a panel that scored the draft ${entry.data.score}: read why in ledger/${recordPath(state, id)}`;
    if (entry?.kind === "act") return `- ${id}, an owner's request: ${clipped(entry.data.reason ?? "", 500)}`;
    const what = rulesOf(state).doubts && finding?.status !== "note" ? "a doubt" : "a panel's note";
    return `- ${id}, ${what}: ${clipped(finding ? summaryOf(finding, withheld) : "", 500)}`;
  });
  return dataSection("What the draft has yet to answer", points.join("\n"), 3000, `\`gatebook show ${idea.id}\``);
}

export function killedSection({ state }: PackSources, near: string): string {
  const lines = nearestKilled(state, near, NEAREST).map(
    (idea) => `- ${idea.id}, ${clipped(idea.title, 200)}. Killed on ${clipped(causeOfDeath(state, idea), 350)}`,
  );
  return dataSection("The nearest killed ideas", lines.join("\n"), 3200, "ledger/GRAVEYARD.md");
}

export function ideasSection({ state }: PackSources): string {
  const kept = state.ideas.values().filter(({ lifecycle }) => lifecycle !== "killed");
  const lines = kept
    .slice(-100)
    .reverse()
    .map(({ id, lifecycle, title }) => `- ${id} (${lifecycle}), ${clipped(title, 120)}`);
  return dataSection("The ideas that have not been killed, latest first", lines.join("\n"), 6000, "ledger/README.md");
}

function findingInWords(state: State, finding: Finding, withheld?: Withheld): string {
  const { id, severity, gate, status, raised, anchor, isReferred } = finding;
  const judge = isReferred ? " by a family that is not the author's" : "";
  const standing = awaitsRuling(finding) ? `${status}, awaits a ruling${judge}` : status;
  const attack = state.anchors.get(anchor ?? "")?.anchor;
  // A judge writes new code from these words.
  const spec = attack?.kind === "test" && awaitsRuling(finding) ? specLines(state, attack) : [];
  return [
    `${id}, ${severity}${gate ? ` on ${gate}` : ""}: ${standing}. Raised in ${raised.id} by ${byline(state, raised.id)}`,
    `- summary: ${clipped(summaryOf(finding, withheld), 300)}`,
    ...(anchor ? [`- anchor: ${anchorInWords(state, anchor, withheld)}`] : []),
    ...spec.map((line) => `  ${line}`),
  ].join("\n");
}

function summaryOf({ summary, raised }: Finding, withheld: Withheld | undefined): string {
  return withheld?.shifts.has(raised.id ?? "") ? withoutNumbers(summary) : summary;
}

function anchorInWords(state: State, id: string, withheld: Withheld | undefined): string {
  const { anchor, got, fault, controls = [] } = state.anchors.get(id) ?? {};
  const ran = fault ? `does not hold: ${fault}` : `replayed as ${JSON.stringify(got)}`;
  const result = withheld ? "with its numbers withheld" : clipped(ran, 250);
  if (anchor?.kind === "missed") return `the failure of the test ${anchor.test}${fault ? `, ${result}` : ""}`;
  if (anchor?.kind === "test") {
    const test = `a test that says "${clipped(anchor.says, 300)}", and needs ${thresholdOf(anchor)}`;
    if (withheld) return `${test}, ${result}`;
    const value = fault ? result : `gave ${testedValue(anchor, { got: got ?? null })}${underControl(controls)}`;
    return `${test}; ${anchor.code} ${value}`;
  }
  if (anchor?.kind !== "power")
    return `${clipped(JSON.stringify(withheld ? anchor?.kind : (anchor ?? id)), 400)}, ${result}`;
  const { needs, ...rest } = anchor;
  return `${clipped(JSON.stringify(withheld ? rest.kind : rest), 400)}, needs ${thresholdOf(needs)}, ${result}`;
}

function byline(state: State, id: string | null): string {
  const by = state.records.get(id ?? "")?.by;
  return by ? `${labelOf(by)}, family ${by.family}` : "an owner";
}

// R1's contents. A source is heard on its own: it gets the schema, the evidence and past outcomes, and nobody's prose or answer.

import { blankSignal } from "../consensus/blank.ts";
import { outcomeCounts } from "../consensus/calibration.ts";
import { LOCATOR_FORMS } from "../consensus/locators.ts";
import { type Addressed, poolOf, type Schema, schemaOf, signalsIn } from "../consensus/state.ts";
import { decayOf, mayRead } from "../consensus/stores.ts";
import { blankShift } from "../conveyor/blank.ts";
import { requestsFor } from "../conveyor/source-requests.ts";
import { writtenBy } from "../core/entry.ts";
import type { Author } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { authorOf } from "../core/people.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { entriesOf, entryOf, type State } from "../ledger/state.ts";
import { isPerson } from "../referee/turn.ts";
import type { Assignment, PackContents } from "./contents.ts";
import { evidenceFor } from "./files.ts";
import { evidenceSection, fileSection } from "./sources.ts";
import { asData, clipped, dataSection, section } from "./text.ts";

const MOST_SCHEMAS = 4;
const MOST_CITED = 20;
const MOST_OUTCOMES = 10;

export function signalContents(state: State, { subject, agent }: Assignment): PackContents {
  const idea = state.ideas.get(subject);
  const by = authorOf(state, agent) ?? { agent, party: agent, family: "" };
  const request = idea ? requestsFor(state, subject, by)[0] : state.decisions.get(subject)?.request;
  const schemas = request ? [schemaOf(state, request.schema)] : state.factSchemas.values();
  const asked: Addressed = { subject: request?.subject, correlation: request?.correlation ?? idea?.id };
  const cited = request ? citedIn(state, request).filter((path) => isOpenTo(state, path, by)) : [];
  const notes = readersNotes(state);
  const others = evidenceFor(state, idea).filter((path) => isOpenTo(state, path, by) && !notes.has(path));
  const evidence = [...new Set([...cited, ...others])];
  const signal = blankSignal(agent, schemas.at(-1) as Schema, asked, !request);
  const paths = schemas.map(({ name }) => `facts/${name}.yaml`);
  return {
    brief: "roles/R1.md",
    record: idea ? blankShift(agent, subject, "R1", state) : signal,
    writes: idea ? ["inbox/", `evidence/${subject}/`] : [],
    files: [...paths, ...evidence],
    blind: true,
    sections: (sources) => [
      request ? questionSection(asked, cited) : firstReadingSection(state, subject),
      idea
        ? section("Your signal", "Write it beside your record, as ledger/inbox/signal.md:", fenced(signal))
        : section("Your signal", "It is your record. This cell belongs to no idea, so write no shift."),
      locatorsSection(),
      ...paths.slice(-MOST_SCHEMAS).map((path) => fileSection(sources, "A fact schema", path, 4000)),
      evidenceSection(sources, evidence),
      outcomesSection(state, schemas, asked, idea?.id),
    ],
  };
}

/** Which files the other sources read, and not where in them. */
function citedIn(state: State, request: Addressed): string[] {
  const paths = signalsIn(state, poolOf(request)).flatMap(({ evidence }) => evidence.map(({ id }) => id));
  return [...new Set(paths)].sort().slice(0, MOST_CITED);
}

function isOpenTo(state: State, path: string, by: Author): boolean {
  return mayRead(state, path, by) && !decayOf(state, path, state.at);
}

/** Files that came with an R1's work and that no signal rests on. They may hold that reader's answer. */
function readersNotes(state: State): Set<string> {
  const rows = [LEDGER_SUBJECT, ...state.ideas.values().map(({ id }) => id)];
  const readings = new Set(rows.flatMap((row) => entriesOf(state, row).filter(isReading)).map(({ tx }) => tx));
  const files = entriesOf(state, LEDGER_SUBJECT).filter(({ kind, tx }) => kind === "evidence-file" && readings.has(tx));
  return new Set(files.map((entry) => writtenBy(entry).path).filter((path) => !state.readings.get(path)));
}

function isReading({ kind, data }: LedgerEntry): boolean {
  if (kind === "submission") return data.authority.via === "worker" && data.authority.role === "R1";
  return kind === "shift" && data.role === "R1";
}

function questionSection({ subject, correlation }: Addressed, cited: string[]): string {
  const lines = [
    subject ? `Subject: ${subject}` : `Correlation: ${correlation}`,
    ...cited.map((path) => `Read: ${path}`),
  ];
  return section(
    "The question",
    "Give the schema's facts about this, from the evidence alone. You are not shown what any other source read.",
    asData(lines.join("\n"), 3000, "ledger/evidence/"),
  );
}

/** A catalogue does not say which of its rows matters. A title does, and is given unless a model worded it. */
function firstReadingSection(state: State, idea: string): string {
  const proposer = entryOf(state, idea)?.by;
  const title = proposer && isPerson(proposer) ? state.ideas.get(idea)?.title : undefined;
  return section(
    "The question",
    `Yours is a first reading of the evidence of ${idea}, which is listed first below. Choose the measurement that ` +
      "matters most to it, and the fact schema that fits best. Word the `subject` so that a reader who is given only " +
      "that and the evidence would look for the same thing, and keep the value out of it. If you cannot tell what to " +
      "measure, say so under `blocked`.",
    ...(title ? [asData(`Title: ${title}`, 500, "the ledger")] : []),
  );
}

function locatorsSection(): string {
  const forms = Object.entries(LOCATOR_FORMS).map(([kind, form]) => `- \`${kind}\`: ${form}`);
  return section("The kinds of evidence pointer, and their locators", forms.join("\n"));
}

/** How readings under these schemas have fared on other questions. */
function outcomesSection(state: State, schemas: Schema[], asked: Addressed, idea: string | undefined): string {
  const lines = state.outcomes.values().flatMap((outcome) => {
    const decision = state.decisions.get(outcome.decision);
    if (!decision || !outcomeCounts(state, outcome) || !schemas.some(({ name }) => name === decision.schema)) return [];
    const signals = signalsIn(state, poolOf(decision));
    if (poolOf(decision) === poolOf(asked) || signals.some((signal) => signal.idea === idea)) return [];
    const result = `${outcome.success ? "held" : "failed"} ${JSON.stringify(outcome.metrics)}`;
    return `- ${clipped(decision.subject ?? decision.id, 100)} (${decision.schema}, ${decision.result}): ${clipped(result, 150)}`;
  });
  const latest = lines.slice(-MOST_OUTCOMES).reverse();
  return dataSection("Past outcomes, on other questions", latest.join("\n"), 3000, "the ledger");
}

/** The subject in it is one line, in quotes, so it cannot close the fence. */
function fenced(record: string): string {
  return `\`\`\`yaml\n${record}\`\`\``;
}

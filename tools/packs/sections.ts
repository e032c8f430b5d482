// The parts of a pack that show the ledger. Each has a fixed room, in characters, however long the history.

import { promotionLacks, quotedValue, readinessOf } from "../conveyor/readiness.ts";
import {
  awaitsRuling,
  draftPath,
  type Finding,
  findingsOf,
  gateOf,
  type Idea,
  ideaPath,
  stands,
} from "../conveyor/state.ts";
import { inWords } from "../core/messages.ts";
import { labelOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { entriesOf, entryOf, type State } from "../ledger/state.ts";
import { fillQuotes } from "../records/draft.ts";
import { readRecord } from "../records/record.ts";
import { lastRecords, recordPath } from "./files.ts";
import { causeOfDeath, nearestKilled } from "./graveyard.ts";
import { clipped, dataSection } from "./text.ts";

/** The bytes of a file under `ledger/`. */
export type ReadFile = (path: string) => Uint8Array | undefined;

export interface PackSources {
  state: State;
  read: ReadFile;
}

const HANDOFFS = 5;
const NEAREST = 5;
const ESTIMATES = 5;

export function textOf({ read }: PackSources, path: string): string {
  return new TextDecoder().decode(read(path));
}

export function fileSection(sources: PackSources, heading: string, path: string, room: number): string {
  return dataSection(`${heading} (ledger/${path})`, textOf(sources, path), room, `ledger/${path}`);
}

export function ideaSection(sources: PackSources, { id }: Idea, room = 12_000): string {
  return fileSection(sources, `The idea ${id}`, ideaPath(id), room);
}

/** Each quoted number is followed by its value, which is what a reader of the proposal will see. */
export function draftSection(sources: PackSources, idea: Idea, room = 12_000): string {
  const path = `ledger/${draftPath(idea.id)}`;
  const text = fillQuotes(textOf(sources, draftPath(idea.id)), (quote) => {
    const value = quotedValue(sources.state, idea, quote);
    return value === undefined ? undefined : `{{${quote}}} [= ${JSON.stringify(value)}]`;
  });
  return dataSection(`The draft of ${idea.id} (${path}), with each {{quote}}'s value added`, text, room, path);
}

export function standingSection({ state }: PackSources, idea: Idea): string {
  const { gates, sections, conveyor, allowedHosts } = policyOf(state);
  const lacks = idea.promoted
    ? Object.values(readinessOf(state, idea)).flat()
    : promotionLacks(state, idea).map((lack) => inWords(lack));
  const lines = [
    `Lifecycle: ${idea.lifecycle}${idea.review.paused ? ", with review paused" : ""}`,
    `Design: ${idea.frozen ? "frozen" : "not frozen"}; ${idea.repairs} of ${conveyor.repairs} repairs used`,
    `Gates: ${gates.map(({ name }) => `${name} ${gateOf(idea, name).status}`).join(", ")}`,
    `Headings that the proposal (draft.md) needs: ${sections.join(", ")}`,
    `Hosts that may be cited: ${clipped(allowedHosts.join(", "), 500)}`,
    lacks.length ? `What keeps it from being ${idea.promoted ? "proposal-ready" : "promoted"}:` : "",
    ...lacks.map((lack) => `- ${clipped(lack, 200)}`),
  ];
  return dataSection(`Where ${idea.id} stands`, lines.join("\n"), 3000, `\`gatebook why ${idea.id}\``);
}

/** The log keeps no free text, so handoffs come from the filed shifts. */
export function handoffsSection({ state, read }: PackSources, subject: string): string {
  const handoffs = lastRecords(state, subject, "shift", HANDOFFS).flatMap((id) => {
    const [path = ""] = recordPath(state, id);
    const bytes = read(path);
    const shift = bytes && readRecord(path, bytes, policyOf(state).limits).record?.data;
    if (shift?.kind !== "shift") return [];
    const { done, found, next } = shift.handoff ?? {};
    const fields = Object.entries({ exit: shift.exit, blocked: shift.blocked, done, found, next });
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
export function findingsSection({ state }: PackSources, idea: Idea): string {
  const all = findingsOf(state, idea);
  const upheld = all.filter(({ status }) => status === "upheld");
  const past = all.filter((finding) => !stands(finding)).slice(-8);
  const shown = [...all.filter(awaitsRuling), ...upheld, ...past].slice(0, 100);
  const text = shown.map((finding) => findingInWords(state, finding)).join("\n\n");
  return dataSection(`Findings on ${idea.id}`, text, 8000, `\`gatebook show ${idea.id}\``);
}

export function tableSection({ state }: PackSources, idea: Idea): string {
  const rows = idea.table.map(({ item, anchor }) => `- ${item}: ${anchor ? anchorInWords(state, anchor) : "TODO"}`);
  const estimates = entriesOf(state, idea.id)
    .flatMap(({ effects }) => effects.filter((effect) => effect.type === "estimate"))
    .slice(-ESTIMATES)
    .map(({ item, anchor }) => `- ${item} (a first estimate, which closes no row): ${anchorInWords(state, anchor)}`);
  return dataSection("The feasibility table", [...rows, ...estimates].join("\n"), 4000, `\`gatebook show ${idea.id}\``);
}

export function owedSection({ state }: PackSources, idea: Idea): string {
  const points = idea.owed.map((id) => {
    const entry = entryOf(state, id);
    const text = entry?.kind === "act" ? entry.data.reason : state.findings.get(id)?.summary;
    return `- ${id}, ${entry ? "an owner's request" : "a panel's note"}: ${clipped(text ?? "", 500)}`;
  });
  return dataSection("What the draft has yet to answer", points.join("\n"), 3000, `\`gatebook show ${idea.id}\``);
}

export function evidenceSection({ read }: PackSources, paths: readonly string[]): string {
  const lines = paths.flatMap((path) => {
    const bytes = read(path);
    return bytes ? `- ${path} (${bytes.length} bytes)` : [];
  });
  return dataSection("Evidence in this copy, under ledger/", lines.join("\n"), 3000, "ledger/evidence/");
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

function findingInWords(state: State, finding: Finding): string {
  const { id, severity, gate, status, raised, summary, anchor } = finding;
  const standing = awaitsRuling(finding) ? `${status}, awaits a ruling` : status;
  return [
    `${id}, ${severity}${gate ? ` on ${gate}` : ""}: ${standing}. Raised in ${raised.id} by ${byline(state, raised.id)}`,
    `- summary: ${clipped(summary, 300)}`,
    ...(anchor ? [`- anchor: ${anchorInWords(state, anchor)}`] : []),
  ].join("\n");
}

function anchorInWords(state: State, id: string): string {
  const { anchor, got, fault } = state.anchors.get(id) ?? {};
  const result = fault ? `does not hold: ${fault}` : `replayed as ${JSON.stringify(got)}`;
  return `${clipped(JSON.stringify(anchor ?? id), 400)}, ${clipped(result, 250)}`;
}

function byline(state: State, id: string | null): string {
  const by = state.records.get(id ?? "")?.by;
  return by ? `${labelOf(by)}, family ${by.family}` : "an owner";
}

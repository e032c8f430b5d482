import type { EvaluatedAnchor } from "../core/anchor.ts";
import { type Json, own } from "../core/json.ts";
import { inWords, type Message } from "../core/messages.ts";
import { policyOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import { heldBackBy, heldBackInWords } from "./doubts.ts";
import { figureLacks } from "./figures.ts";
import { isKnownKey, likeliestKey } from "./library.ts";
import {
  awaitsRuling,
  blocks,
  type ConveyorState,
  findingsOf,
  gateOf,
  type Idea,
  isUnanchored,
  ranOnThisDesign,
  rowOf,
  undoneRequests,
} from "./state.ts";

import { testOf } from "./tests/state.ts";
import { quotedResult } from "./tests/status.ts";

/** What keeps an idea from being proposal-ready, in words, under each condition. It is ready when all are empty. */
export interface Readiness {
  promotion: string[];
  gates: string[];
  feasibility: string[];
  review: string[];
  draft: string[];
  heldBack: string[];
  /** The owners' requests that R7 would not do. */
  requests: string[];
}

export function readinessOf(state: ConveyorState, idea: Idea): Readiness {
  const held = heldBackBy(state, idea);
  return {
    promotion: idea.promoted ? [] : ["R5 has not promoted this design"],
    gates: gateLacks(idea, policyOf(state).gates).map((lack) => inWords(lack)),
    feasibility: feasibilityLacks(state, idea),
    review: [...findingLacks(state, idea), ...(panelHasRead(idea) ? [] : ["R8 has not read the present draft"])],
    draft: draftLacks(state, idea),
    heldBack: held ? heldBackInWords(state, held) : [],
    requests: undoneRequests(idea).map((id) => `the request ${id} was not done, and is back with its owner`),
  };
}

/** What keeps R5 from promoting an idea. */
export function promotionLacks(state: ConveyorState, idea: Idea): Message[] {
  const early = policyOf(state).gates.filter((gate) => !gate.afterPromotion);
  return [
    ...(["L", "R4"] as const)
      .filter((role) => !ranOnThisDesign(idea, role))
      .map((role): Message => ({ code: "role-not-run", role })),
    ...findingsOf(state, idea)
      .filter(blocks)
      .map(({ id, severity }): Message => ({ code: "finding-stands", severity, finding: id })),
    ...gateLacks(idea, early),
    ...(idea.tests && policyOf(state).conveyor.approve && !idea.approvedAt ? [{ code: "not-approved" } as const] : []),
  ];
}

/** Whether nothing but a doubt or a low score could keep it from being proposal-ready. */
export function isOtherwiseReady(state: ConveyorState, idea: Idea): boolean {
  const { heldBack: _, ...conditions } = readinessOf(state, idea);
  return Object.values(conditions).every((lacks) => lacks.length === 0);
}

export function feasibilityLacks(state: ConveyorState, idea: Idea): string[] {
  const waiting = idea.table.filter(({ anchor, test }) => !anchor && test);
  return [
    ...rowsToWrite(state, idea),
    ...waiting.map(({ item, test }) => `the row "${item}" waits for the test "${test}" to pass`),
  ];
}

/** What R6 can still do to the table. A row that names a test is closed by that test's results. */
export function rowsToWrite(state: ConveyorState, idea: Idea): string[] {
  if (!idea.table.length) return ["this design has no feasibility table"];
  return [
    ...idea.table.filter(({ anchor, test }) => !anchor && !test).map(({ item }) => `the row "${item}" is a TODO`),
    ...missingRows(state, idea).map((item) => `the table has no row "${item}"`),
  ];
}

export function draftLacks(state: ConveyorState, idea: Idea): string[] {
  if (!idea.draft || !ranOnThisDesign(idea, "R7")) return ["R7 has not written a draft for this design"];
  const upheld = findingsOf(state, idea).filter(({ status }) => status === "upheld");
  const owed = [...upheld.map(({ id }) => id), ...idea.owed];
  return [...(owed.length ? [`R7 owes an answer to ${listed(owed)}`] : []), ...textLacks(state, idea)];
}

/** What the text of a draft is short of, whoever wrote it. */
export function textLacks(state: ConveyorState, idea: Idea): string[] {
  const { sections = [], quotes = [], cites } = idea.draft ?? {};
  const headings = policyOf(state).sections.flatMap((heading) => {
    const found = sections.filter((section) => section.heading.toLowerCase() === heading.toLowerCase());
    if (!found.length) return [`the draft has no heading "${heading}"`];
    if (found.some(({ todo }) => todo)) return [`"${heading}" holds a TODO`];
    // The list of references is filled in for it.
    return found.some(({ written }) => written) || (cites && /^(?:references|bibliography)$/i.test(heading))
      ? []
      : [`"${heading}" has no text${idea.tests ? ", or only a placeholder" : ""}`];
  });
  const loose = quotes.filter((quote) => quotedValue(state, idea, quote) === undefined);
  const absent = sections.flatMap(({ heading, pictures = [] }) =>
    pictures
      .filter((path) => state.files.get(path)?.redacted !== false)
      .map((path) => `"${heading}" shows the picture ${path}, which does not exist`),
  );
  return [
    ...headings,
    ...absent,
    ...figureLacks(state, idea),
    ...loose.map((quote) => `{{${quote}}} quotes no anchored number`),
    ...citationLacks(state, cites),
  ];
}

function citationLacks(state: ConveyorState, cites: string[] | undefined): string[] {
  if (cites?.length === 0) return ["the draft cites nothing: cite a work in the library as [@key]"];
  const unknown = (cites ?? []).filter((key) => !isKnownKey(state, key));
  return unknown.slice(0, 20).map((key) => {
    const meant = likeliestKey(state, key);
    return `the library has no key @${key}${meant ? `, but has @${meant}` : ""}`;
  });
}

export function panelHasRead(idea: Idea): boolean {
  return idea.draft !== null && idea.panels.includes(idea.draft.sha256);
}

/** A number that a draft quotes, with the run that gave it. */
export interface Quoted {
  value: Json;
  anchor: EvaluatedAnchor;
  /** False for a fact that a test's code printed beside the one that was tested. */
  isTested: boolean;
}

/** What stands behind `period.peak` (a test's fact), `Exposure.ks` (a closed row's) or `F001.power` (a finding's). */
export function quoted(state: ConveyorState, idea: Idea, quote: string): Quoted | undefined {
  // A row's item may hold dots, and so may a test's fact.
  const dots = idea.tests ? [...quote.matchAll(/\./g)].map(({ index }) => index) : [quote.lastIndexOf(".")];
  for (const dot of dots) {
    const [name, fact] = [quote.slice(0, dot).trim(), quote.slice(dot + 1).trim()];
    const test = testOf(idea, name.toLowerCase());
    const finding = findingsOf(state, idea).find((each) => each.id === name.toUpperCase() && !isUnanchored(each));
    const holders = [test && quotedResult(state, test), rowOf(idea, name) ?? finding];
    for (const anchor of state.anchors.pick(holders.map((holder) => holder?.anchor ?? ""))) {
      const value = anchor.got && !anchor.fault ? own(anchor.got, fact) : undefined;
      if (value === undefined || (value === null && idea.tests)) continue;
      return { value, anchor, isTested: anchor.anchor.kind !== "test" || anchor.anchor.fact === fact };
    }
  }
  return undefined;
}

export function quotedValue(state: ConveyorState, idea: Idea, quote: string): Json | undefined {
  return quoted(state, idea, quote)?.value;
}

function gateLacks(idea: Idea, gates: { name: string }[]): Message[] {
  return gates.flatMap(({ name }): Message[] => {
    const { status } = gateOf(idea, name);
    return status === "passed" ? [] : [{ code: "gate-not-passed", gate: name, status }];
  });
}

function findingLacks(state: ConveyorState, idea: Idea): string[] {
  return findingsOf(state, idea).flatMap((finding) => {
    if (awaitsRuling(finding)) return [`${finding.severity} ${finding.id} awaits a ruling`];
    return blocks(finding) ? [`${finding.severity} ${finding.id} is upheld`] : [];
  });
}

export function missingRows(state: ConveyorState, idea: Idea): string[] {
  return idea.tests ? (policyOf(state).rows ?? []).filter((item) => !rowOf(idea, item)) : [];
}

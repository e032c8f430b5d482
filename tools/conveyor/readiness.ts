import { type Json, own } from "../core/json.ts";
import { inWords, type Message } from "../core/messages.ts";
import { policyOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import type { ConveyorContext } from "./effects.ts";
import { moveIdea } from "./lifecycle.ts";
import {
  awaitsRuling,
  blocks,
  type ConveyorState,
  findingsOf,
  gateOf,
  type Idea,
  ranOnThisDesign,
  rowOf,
} from "./state.ts";

/** What keeps an idea from being proposal-ready, in words, under each condition. It is ready when all are empty. */
export interface Readiness {
  promotion: string[];
  gates: string[];
  feasibility: string[];
  review: string[];
  draft: string[];
}

export function readinessOf(state: ConveyorState, idea: Idea): Readiness {
  return {
    promotion: idea.promoted ? [] : ["R5 has not promoted this design"],
    gates: gateLacks(idea, policyOf(state).gates).map((lack) => inWords(lack)),
    feasibility: feasibilityLacks(idea),
    review: [...findingLacks(state, idea), ...(panelHasRead(idea) ? [] : ["R8 has not read the present draft"])],
    draft: draftLacks(state, idea),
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
  ];
}

/** Proposal-ready is never declared. It is computed after every submission, and can be lost again. */
export function settleReadiness(idea: Idea, context: ConveyorContext): void {
  if (idea.lifecycle !== "developing" && idea.lifecycle !== "proposal-ready") return;
  const lacks: string[] = Object.values(readinessOf(context.state, idea)).flat();
  const to = lacks.length ? "developing" : "proposal-ready";
  if (to !== idea.lifecycle) moveIdea(idea, to, context);
}

export function feasibilityLacks(idea: Idea): string[] {
  if (!idea.table.length) return ["this design has no feasibility table"];
  return idea.table.filter((row) => !row.anchor).map((row) => `the row "${row.item}" is a TODO`);
}

export function draftLacks(state: ConveyorState, idea: Idea): string[] {
  if (!idea.draft || !ranOnThisDesign(idea, "R7")) return ["R7 has not written a draft for this design"];
  const upheld = findingsOf(state, idea).filter(({ status }) => status === "upheld");
  const owed = [...upheld.map(({ id }) => id), ...idea.owed];
  return [...(owed.length ? [`R7 owes an answer to ${listed(owed)}`] : []), ...textLacks(state, idea)];
}

/** What the text of a draft is short of, whoever wrote it. */
export function textLacks(state: ConveyorState, idea: Idea): string[] {
  const { sections = [], quotes = [] } = idea.draft ?? {};
  const headings = policyOf(state).sections.flatMap((heading) => {
    const found = sections.filter((section) => section.heading.toLowerCase() === heading.toLowerCase());
    if (!found.length) return [`the draft has no heading "${heading}"`];
    if (found.some(({ todo }) => todo)) return [`"${heading}" holds a TODO`];
    return found.some(({ written }) => written) ? [] : [`"${heading}" has no text`];
  });
  const loose = quotes.filter((quote) => quotedValue(state, idea, quote) === undefined);
  return [...headings, ...loose.map((quote) => `{{${quote}}} quotes no anchored number`)];
}

export function panelHasRead(idea: Idea): boolean {
  return idea.draft !== null && idea.panels.includes(idea.draft.sha256);
}

/** The replayed value behind `Exposure.ks` (a closed row's fact) or `F001.power` (a finding's). */
export function quotedValue(state: ConveyorState, idea: Idea, quote: string): Json | undefined {
  const dot = quote.lastIndexOf(".");
  const name = quote.slice(0, dot).trim();
  const finding = findingsOf(state, idea).find(({ id, status }) => id === name.toUpperCase() && status !== "note");
  const evaluated = state.anchors.get((rowOf(idea, name) ?? finding)?.anchor ?? "");
  return evaluated?.got && !evaluated.fault ? own(evaluated.got, quote.slice(dot + 1).trim()) : undefined;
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

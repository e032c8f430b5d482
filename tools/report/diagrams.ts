// Mermaid sources for the dashboard: what an idea rests on, and how this ledger's own policy works.
import { roleLabel } from "../conveyor/roles.ts";
import { findingsOf, gateOf, type Idea } from "../conveyor/state.ts";
import { citedBy } from "../core/anchor.ts";
import type { Policy, Role } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { counted, shortened } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";

/** Untrusted text as a label: every character that could be syntax is spelt as its number. */
function label(...lines: string[]): string {
  const spelt = (line: string): string =>
    shortened(line, 60).replace(/[^\p{L}\p{N} ,.-]/gu, (mark) => `#${mark.codePointAt(0)};`);
  return `"${lines.map(spelt).join("<br>")}"`;
}

/** Pairs of a thing and what it rests on, from the idea down to files and claims. A note holds nothing up. */
export function supportsOf(state: State, idea: Idea): [thing: string, restsOn: string][] {
  const top = `${idea.id} ${idea.lifecycle}`;
  const parts = [
    ...policyOf(state).gates.map(({ name }) => [`${name} ${gateOf(idea, name).status}`, gateOf(idea, name).anchor]),
    ...findingsOf(state, idea).map((each) => [
      `${each.id} ${each.status}`,
      each.status === "note" ? null : (each.closedOn ?? each.anchor),
    ]),
    ...idea.table.map(({ item, anchor }) => [`row: ${item}`, anchor]),
  ];
  const pairs = parts.flatMap(([part, id]): [string, string][] => {
    const evaluated = state.anchors.get(id ?? "");
    if (!part || !evaluated) return [];
    const anchor = `${evaluated.id} ${evaluated.anchor.kind}`;
    const grounds = [
      citedBy(evaluated.anchor) ?? [],
      evaluated.read.map((path) => path.replace("evidence/", "")),
    ].flat();
    return [[top, part], [part, anchor], ...grounds.map((ground): [string, string] => [anchor, ground])];
  });
  return [...new Map(pairs.map((pair) => [JSON.stringify(pair), pair])).values()];
}

export function supportDiagram(pairs: [string, string][]): string {
  const names = [...new Set(pairs.flat())];
  const node = (name: string): string => `n${names.indexOf(name)}`;
  return [
    "flowchart LR",
    ...names.map((name) => `${node(name)}[${label(name)}]`),
    ...pairs.map(([thing, ground]) => `${node(thing)} --> ${node(ground)}`),
  ].join("\n");
}

export function rolesDiagram(policy: Policy): string {
  const role = (name: Role): string => `${name.replace("-", "")}[${label(name, roleLabel(policy, name))}]`;
  return `flowchart LR
    ${role("R2")} --> ${role("R3")} --> ${role("R4")} --> ${role("R5")}
    R3 --> ${role("L")} --> R5
    R5 -->|${label("repair", `at most ${policy.conveyor.repairs}`)}| R3
    R5 -->|promote| ${role("R6")} --> ${role("R7")} --> ${role("R8")}`;
}

export function lifecycleDiagram({ gates }: Policy): string {
  const named = (late: boolean): string[] =>
    gates.filter((gate) => Boolean(gate.afterPromotion) === late).map(({ name }) => `${name} passed`);
  return `flowchart LR
    seed([seed]) -->|${label(...named(false), "no open FATAL")}| developing([developing])
    developing -->|${label(...named(true), "table closed", "draft complete and read")}| ready([proposal-ready])
    seed -->|${label("a failed gate or", "an upheld finding")}| parked([parked])
    seed -->|an upheld FATAL| killed([killed])`;
}

export function claimsDiagram({ referee }: Policy): string {
  return `flowchart LR
    open([open]) -->|${label("evidence from", "another party")}| supported([supported])
    supported -->|${label(`a poll of ${counted(referee.quorum, "family", "families")},`, `each at most ${referee.capPercent}%`)}| adopted([adopted])
    open -->|${label("confirmations exceed", `failures by ${referee.margin}`)}| verified([verified])
    open -->|${label("a refutation, a ruling", "and a second look")}| refuted([refuted])`;
}

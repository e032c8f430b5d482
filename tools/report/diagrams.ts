// Mermaid sources for the dashboard: what an idea rests on, and how this ledger's own policy works.
import { roleLabel } from "../conveyor/roles.ts";
import { findingsOf, gateOf, type Idea, isUnanchored } from "../conveyor/state.ts";
import type { Test } from "../conveyor/tests/state.ts";
import { latestResults } from "../conveyor/tests/status.ts";
import { citedBy } from "../core/anchor.ts";
import type { Policy, Role } from "../core/generated/types.ts";
import type { RuleSet } from "../core/rule-sets.ts";
import { policyOf } from "../core/state.ts";
import { counted, shortened } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";

/** Untrusted text as a label: every character that could be syntax is spelt as its number. */
function label(...lines: string[]): string {
  const spelt = (line: string): string =>
    shortened(line, 60).replace(/[^\p{L}\p{N} ,.-]/gu, (mark) => `#${mark.codePointAt(0)};`);
  return `"${lines.map(spelt).join("<br>")}"`;
}

type Support = [thing: string, restsOn: string];

/** Pairs of a thing and what it rests on, from the idea down to files and claims. A note or a doubt holds nothing up. */
export function supportsOf(state: State, idea: Idea): Support[] {
  const gates = policyOf(state).gates.map(({ name }): [string, Support[]] => {
    const { status, anchor, tests = [] } = gateOf(idea, name);
    const part = `${name} ${status}`;
    const own = (idea.tests ?? []).filter((test) => tests.includes(test.name));
    return [part, [...onAnchor(state, part, anchor), ...own.flatMap((test) => onTest(state, part, test))]];
  });
  const others = [
    ...findingsOf(state, idea).map((each) => ({
      part: `${each.id} ${each.status}`,
      anchor: isUnanchored(each)
        ? null
        : (each.closedOn ?? (each.status === "dismissed" && idea.tests ? null : each.anchor)),
    })),
    ...idea.table.map(({ item, anchor }) => ({ part: `row: ${item}`, anchor })),
  ].map(({ part, anchor }): [string, Support[]] => [part, onAnchor(state, part, anchor)]);
  const pairs = [...gates, ...others].flatMap(([part, below]): Support[] =>
    below.length ? [[`${idea.id} ${idea.lifecycle}`, part], ...below] : [],
  );
  return [...new Map(pairs.map((pair) => [JSON.stringify(pair), pair])).values()];
}

function onTest(state: State, thing: string, test: Test): Support[] {
  const name = `test: ${test.name}`;
  return [[thing, name], ...latestResults(state, test).flatMap(({ anchor }) => onAnchor(state, name, anchor))];
}

function onAnchor(state: State, thing: string, id: string | null): Support[] {
  const evaluated = state.anchors.get(id ?? "");
  if (!evaluated) return [];
  const { anchor, read } = evaluated;
  const name = `${evaluated.id} ${anchor.kind}`;
  const grounds = [
    citedBy(anchor) ?? [],
    anchor.kind === "missed" ? `test: ${anchor.test}` : [],
    read.map((path) => path.replace("evidence/", "")),
  ].flat();
  return [[thing, name], ...grounds.map((ground): Support => [name, ground])];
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

export function rolesDiagram(policy: Policy, rules: RuleSet): string {
  const role = (name: Role): string => `${name.replace("-", "")}[${label(name, roleLabel(policy, name))}]`;
  return `flowchart LR
    ${role("R2")} --> ${role("R3")} --> ${role("R4")} --> ${role("R5")}
    R3 --> ${role("L")} --> R5
    ${rules.tests ? `R3 --> ${role("R4-lite")} --> R5` : ""}
    R5 -->|${label("repair", `at most ${policy.conveyor.repairs}`)}| R3
    R5 -->|promote| ${role("R6")} --> ${role("R7")} --> ${role("R8")}`;
}

export function lifecycleDiagram({ gates, conveyor }: Policy, rules: RuleSet): string {
  const approval = rules.tests && conveyor.approve ? ["an owner approves"] : [];
  const unopposed = rules.doubts ? ["no FATAL doubt", `a score of ${conveyor.minScore} or more`] : [];
  const causes = rules.tests
    ? ["a failed gate, a test", "or an upheld finding"]
    : ["a failed gate or", "an upheld finding"];
  const named = (late: boolean): string[] =>
    gates.filter((gate) => Boolean(gate.afterPromotion) === late).map(({ name }) => `${name} passed`);
  return `flowchart LR
    seed([seed]) -->|${label(...named(false), "no open FATAL", ...approval)}| developing([developing])
    developing -->|${label(...named(true), "table closed", "draft complete and read", ...unopposed)}| ready([proposal-ready])
    seed -->|${label(...causes)}| parked([parked])
    seed -->|an upheld FATAL| killed([killed])`;
}

export function claimsDiagram({ referee }: Policy): string {
  return `flowchart LR
    open([open]) -->|${label("evidence from", "another party")}| supported([supported])
    supported -->|${label(`a poll of ${counted(referee.quorum, "family", "families")},`, `each at most ${referee.capPercent}%`)}| adopted([adopted])
    open -->|${label("confirmations exceed", `failures by ${referee.margin}`)}| verified([verified])
    open -->|${label("a refutation, a ruling", "and a second look")}| refuted([refuted])`;
}

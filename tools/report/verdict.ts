// Where an idea stands, in a sentence.

import { awaitsOwner } from "../conveyor/owner-waits.ts";
import { withRoleNames } from "../conveyor/roles.ts";
import { doubtsOf, gateOf, type Idea } from "../conveyor/state.ts";
import { policyOf } from "../core/state.ts";
import { counted, listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { causeInWords } from "./news.ts";

export function verdictOf(state: State, idea: Idea): string {
  if (idea.cause) return `It was ${idea.lifecycle} ${causeInWords(state, idea.cause)}`;
  const { length: doubts } = doubtsOf(state, idea);
  const parts = [
    ...progressOf(state, idea),
    ...(idea.score === null ? [] : [`the mock panel gave its draft ${idea.score} out of 10`]),
    ...(doubts ? [`${counted(doubts, "doubt stands", "doubts stand")}`] : []),
  ];
  const wait = awaitsOwner(state, idea);
  if (wait) return `It awaits its owner, since ${withRoleNames(policyOf(state), wait.why)}.`;
  return `${openingOf(idea)}: ${parts.join("; ")}.`;
}

function openingOf(idea: Idea): string {
  if (idea.lifecycle === "proposal-ready") return "It is proposal-ready";
  return idea.review.stalled ? "It is stalled" : "It is not ready yet";
}

function progressOf(state: State, idea: Idea): string[] {
  if (!idea.frozen) return [idea.last.R2 ? "it has a hypothesis but no frozen design" : "it has no hypothesis so far"];
  const gates = policyOf(state).gates.map(({ name }) => ({ name, ...gateOf(idea, name) }));
  const named = (wanted: string): string[] => gates.flatMap(({ name, status }) => (status === wanted ? name : []));
  const [passed, failed] = [named("passed").length, named("failed")];
  const grounds = idea.tests ? "tests that were frozen beforehand" : "anchors that were replayed but not tested";
  const share = passed === gates.length && passed > 1 ? `all ${passed}` : `${passed || "none"} of ${gates.length}`;
  return [
    `${share} ${gates.length === 1 ? "gate" : "gates"} passed${passed ? ` on ${grounds}` : " so far"}`,
    ...(failed.length ? [`${listed(failed)} failed`] : []),
  ];
}

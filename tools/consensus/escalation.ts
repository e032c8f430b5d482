// Step 6, when there is no merge: ask for another source, or give up.

import { LEDGER_SUBJECT } from "../core/ids.ts";
import type { Message } from "../core/messages.ts";
import { handleOf, rosterOf, sourceOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import type { Group } from "./groups.ts";
import { type ConsensusState, poolOf, signalsIn, type Verdict } from "./state.ts";

export function escalate(
  state: ConsensusState,
  group: Group,
  schema: string,
): Pick<Verdict, "request"> & { reason: Message } {
  const [{ subject, correlation }] = group;
  if (!subject && !correlation) return { request: null, reason: { code: "nobody-to-ask" } };
  // A source that answered the correlation is not asked again, even if its answer fell into another group.
  const speakers = signalsIn(state, poolOf(group[0])).map(({ by }) => by);
  const heard = distinct(speakers.map(sourceOf));
  const { budget } = policyOf(state).consensus;
  if (heard.length >= budget) return { request: null, reason: { code: "budget-spent", budget } };
  // People may submit signals, but the planner can assign cells only to agents.
  const unheard = rosterOf(state).filter((by) => by.agent !== handleOf(by.agent) && !heard.includes(sourceOf(by)));
  if (!unheard.length) return { request: null, reason: { code: "all-answered" } };

  const families = distinct(speakers.map(({ family }) => family));
  const fresh = unheard.filter(({ family }) => !families.includes(family));
  const ideas = distinct(group.flatMap(({ idea }) => idea ?? []));
  const rows = ideas.length ? ideas : [LEDGER_SUBJECT];
  const asked = distinct((fresh.length ? fresh : unheard).map(sourceOf));
  return {
    request: {
      rows,
      subject,
      correlation: subject ? null : correlation,
      schema,
      heard,
      barred: fresh.length ? families : [],
    },
    reason: { code: "asking-more", answered: heard.length, budget, asked: asked.slice(0, 8) },
  };
}

function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}

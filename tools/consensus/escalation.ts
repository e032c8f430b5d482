// Step 6, when there is no merge: ask for another source, or give up.
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { handleOf, rosterOf } from "../core/people.ts";
import { sourceOf } from "../core/sources.ts";
import { policyOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import type { Group } from "./groups.ts";
import { type ConsensusState, poolOf, signalsIn, type Verdict } from "./state.ts";

export function escalate(
  state: ConsensusState,
  group: Group,
  schema: string,
): Pick<Verdict, "request"> & { reason: string } {
  const [{ subject, correlation }] = group;
  if (!subject && !correlation)
    return { request: null, reason: "with no subject and no correlation, nobody can be asked" };
  // A source that answered the correlation has been heard, even if its answer fell into another group.
  const speakers = signalsIn(state, poolOf(group[0])).map(({ by }) => by);
  const heard = distinct(speakers.map(sourceOf));
  const { budget } = policyOf(state).consensus;
  if (heard.length >= budget) return { request: null, reason: `the budget of ${budget} sources is spent` };
  // People may speak, but the planner cannot send for one.
  const unheard = rosterOf(state).filter((by) => by.agent !== handleOf(by.agent) && !heard.includes(sourceOf(by)));
  if (!unheard.length) return { request: null, reason: "every source has been heard" };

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
    reason: `${heard.length} of a budget of ${budget} sources heard, so the planner is asked for ${listed(asked.slice(0, 8), "or")}`,
  };
}

function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}

// What an idea needs of its owner. Every live idea has a cell that an engine can take, or one of these sentences.

import { openRoles } from "../conveyor/cells.ts";
import { awaitedMinds, countsAgents } from "../conveyor/mind.ts";
import { unfitness } from "../conveyor/minds.ts";
import { awaitsOwner, type OwnerWait } from "../conveyor/owner-waits.ts";
import { IDEA_ROLES, type IdeaRole, roleName, withRoleNames } from "../conveyor/roles.ts";
import { type Idea, isLive } from "../conveyor/state.ts";
import type { Act } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { commandOf } from "./owner-acts.ts";

/** Why no engine can move the idea, and what an owner can do about it. Null if an engine can, or will after a rest. */
export function wordToOwner(state: State, idea: Idea, now: string): string | null {
  if (!isLive(idea)) return null;
  const act = (name: Act, id = idea.id): string => `\`${commandOf({ act: name, id })}\``;
  if (idea.review.stalled)
    return `review has stopped moving it, so edit, park or kill it, or go on with ${act("reopen")}`;
  const wait = awaitsOwner(state, idea);
  return wait
    ? `${withRoleNames(policyOf(state), wait.why)}. ${waysOn(wait, idea.id, act)}`
    : lacksEngine(state, idea, now);
}

/** Why no engine can take any of a live idea's cells, if it has some and none can. */
export function lacksEngine(state: State, idea: Idea, now: string): string | null {
  if (!policyOf(state).engines.length || awaitsOwner(state, idea) || idea.review.stalled) return null;
  const cells = openRoles(state, idea, IDEA_ROLES, now).map(({ role }) => role);
  if (cells.some((role) => hasEngine(state, idea, role))) return null;
  const names = cells.map((role) => roleName(policyOf(state), role));
  const isOneFamily = rulesOf(state).tests && !countsAgents(state) && awaitedMinds(state).length === 1;
  const alone = isOneFamily
    ? "; or, with one provider, give it three agents and set `conveyor: { minds: agent }` in ledger.yaml"
    : "";
  return `no engine may take its ${listed(names, "or")}. Have a person do it, or add an engine of another family${alone}`;
}

function hasEngine(state: State, idea: Idea, role: IdeaRole): boolean {
  return policyOf(state).engines.some(({ agent, roles }) => {
    const by = authorOf(state, agent);
    return by && (roles?.includes(role) ?? true) && !unfitness(state, idea, role, by);
  });
}

function waysOn({ on, findings: [finding] }: OwnerWait, id: string, act: (name: Act, id?: string) => string): string {
  const dismiss = finding ? [act("dismiss", finding)] : [];
  switch (on) {
    case "held-back":
      return `Go on with ${listed([act("request"), ...dismiss, act("accept"), act("park")], "or")}`;
    case "blocked-design":
      return `Add data with \`gatebook add <file> --idea ${id} --from <text>\`, edit the idea, or go on with ${act("reopen")} or ${act("park")}`;
    case "request":
      return `Read why with \`gatebook today\`, and go on with ${listed([act("request"), act("accept")], "or")}`;
    case "approval":
      return `Read them with \`gatebook show ${id}\`, and go on with ${act("approve")}`;
    case "finding":
      return `Have a third person rule, or go on with ${listed([...dismiss, act("park"), act("kill")], "or")}`;
  }
}

import { countsAgents, mindOf } from "../../conveyor/mind.ts";
import { rolesUnder } from "../../conveyor/roles.ts";
import type { Engine } from "../../core/generated/types.ts";
import { authorOf } from "../../core/people.ts";
import { rulesOf } from "../../core/state.ts";
import { counted, listed } from "../../core/wording.ts";
import type { State } from "../../ledger/state.ts";
import { missing, ok, type Verdict, warning } from "./verdict.ts";

export function checkFamilies(state: State, engines: Engine[]): Verdict[] {
  const isTaken = (role: string): boolean => engines.some(({ roles }) => roles?.some((each) => each === role) ?? true);
  const untaken = engines.length > 0 ? rolesUnder(rulesOf(state)).filter((role) => !isTaken(role)) : [];
  const mend = "Widen an engine's `roles`, or leave those cells to people.";
  return [
    checkMinds(state, engines),
    ...(untaken.length > 0 ? [warning(`No engine takes ${listed(untaken, "or")}.`, mend)] : []),
  ];
}

/** An attack needs another mind than the author's, and a ruling is best by a third. */
function checkMinds(state: State, engines: Engine[]): Verdict {
  const minds = [...new Set(engines.map(({ agent }) => mindOf(state, authorOf(state, agent))))];
  const [one, several] = countsAgents(state) ? ["agent", "agents"] : ["family", "families"];
  const have = `The engines are of ${counted(minds.length, one, several)}`;
  if (minds.length >= 3) return ok(`${have}: ${listed(minds)}.`);
  const instead =
    rulesOf(state).tests && minds.length === 1 ? " With one provider, run `gatebook start --minds agent`." : "";
  const mend = `Add an engine of another ${countsAgents(state) ? "agent" : "model family"}, or leave those cells to people.${instead}`;
  return minds.length === 2
    ? warning(`${have}, so an author's own ${one} will rule on attacks.`, mend)
    : missing(`${have}, so none can attack an engine's design or draft.`, mend);
}

// Whatever was decided on less than the full checks says so beside its status, wherever that is shown.

import { heldBackBy } from "../conveyor/doubts.ts";
import { gateOf, type Idea } from "../conveyor/state.ts";
import { searchTestsOf } from "../conveyor/tests/state.ts";
import { rulesOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { isOfLibraryAlone, waivedOf } from "./tests.ts";

export const NOT_TESTED = "replayed, not tested";

/** Whether its gates moved, or would move, on anchors alone. */
export function isUntested(state: State, idea: Idea): boolean {
  return !idea.tests && (!rulesOf(state).tests || idea.frozen !== null);
}

/** Short phrases, to stand beside an idea's lifecycle. Empty when nothing was waived. */
export function caveatsOf(state: State, idea: Idea): string[] {
  if (isUntested(state, idea)) {
    const hasMoved = Object.keys(idea.gates).some((name) => gateOf(idea, name).status !== "open");
    return hasMoved || rulesOf(state).tests ? [`rules 1: ${NOT_TESTED}`] : [];
  }
  const waived = (idea.tests ?? []).flatMap((test) =>
    waivedOf(test).length ? `${test.gate} was not required to be ${listed(waivedOf(test), "or")}` : [],
  );
  const isAccepted =
    idea.accepted !== null && !heldBackBy(state, idea) && heldBackBy(state, { ...idea, accepted: null });
  return [
    ...(idea.sharedFamily ? ["minds: agent, so one model family may have checked its own work"] : []),
    ...new Set(waived),
    ...(searchTestsOf(idea).some(isOfLibraryAlone) ? ["its search saw only the owner's library"] : []),
    ...(isAccepted ? ["accepted by an owner despite a doubt or a low score"] : []),
  ];
}

/** Only a row that names a test of the design has been recomputed. */
export function rowCaveat(idea: Idea, { anchor, test }: Idea["table"][number]): string {
  return idea.tests && anchor && !test ? "one family" : "";
}

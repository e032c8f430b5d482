import type { ComparisonRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import type { ComparisonChange } from "./changes.ts";
import type { ConveyorHearing } from "./effects.ts";
import { IN_PORTFOLIO } from "./filing.ts";
import { checkJudge, judgedIdea, ratingOf, refuseAsNotDue } from "./rating.ts";
import type { ConveyorState, Idea } from "./state.ts";

/** The most that one comparison moves a rating. */
const STAKE = 32;

export const comparisonKind: FiledKind<ComparisonRecord, ComparisonChange, ConveyorHearing> = {
  ...IN_PORTFOLIO,
  hear({ data: { ideas, winner } }, hearing) {
    checkJudge(hearing);
    const [a, b] = ideas.map((id, index) => judgedIdea(id, `/ideas/${index}`, hearing));
    if (!a || !b) return;
    if (a === b || !ideas.includes(winner)) {
      const message = "a comparison takes two different ideas, and its winner is one of them";
      hearing.refuse("/winner", { rule: "bad-comparison", message, mend: "Correct `ideas` or `winner`." });
    } else if (haveMet(hearing.state, a, b)) {
      refuseAsNotDue("/ideas", `these designs of ${a.id} and ${b.id} have been compared`, hearing);
    } else if (winner === a.id) settle(a, b, hearing);
    else settle(b, a, hearing);
  },
};

/** Two designs are compared once, so that nobody can talk an idea up the queue by repetition. */
export function haveMet(state: ConveyorState, a: Idea, b: Idea): boolean {
  return ratingOf(state, a).met.includes(b.id) && ratingOf(state, b).met.includes(a.id);
}

/** Elo's rule, in whole points so that every machine agrees. */
function settle(winner: Idea, loser: Idea, hearing: ConveyorHearing): void {
  const [won, lost] = [ratingOf(hearing.state, winner), ratingOf(hearing.state, loser)];
  const points = Math.round(STAKE / (1 + 10 ** ((won.elo - lost.elo) / 400)));
  hearing.record({
    type: "rating",
    idea: winner.id,
    rating: { ...won, elo: won.elo + points, met: [...won.met, loser.id] },
  });
  hearing.record({
    type: "rating",
    idea: loser.id,
    rating: { ...lost, elo: lost.elo - points, met: [...lost.met, winner.id] },
  });
}

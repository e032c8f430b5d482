import type { ComparisonRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/rule-context.ts";
import type { ComparisonChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { IN_PORTFOLIO } from "./filing.ts";
import { checkJudge, judgedIdea, ratingOf, refuseAsNotDue } from "./rating.ts";
import type { ConveyorState, Idea } from "./state.ts";

/** The most that one comparison moves a rating. */
const STAKE = 32;

export const comparisonKind: FiledKind<ComparisonRecord, ComparisonChange, ConveyorContext> = {
  ...IN_PORTFOLIO,
  decide({ data: { ideas, winner } }, context) {
    checkJudge(context);
    const [a, b] = ideas.map((id, index) => judgedIdea(id, `/ideas/${index}`, context));
    if (!a || !b) return;
    if (a === b || !ideas.includes(winner)) {
      const message = "a comparison takes two different ideas, and its winner is one of them";
      context.refuse("/winner", { rule: "bad-comparison", message, mend: "Correct `ideas` or `winner`." });
    } else if (haveMet(context.state, a, b)) {
      refuseAsNotDue("/ideas", `these designs of ${a.id} and ${b.id} have been compared`, context);
    } else if (winner === a.id) exchangePoints(a, b, context);
    else exchangePoints(b, a, context);
  },
};

/** Two designs are compared once, so that nobody can talk an idea up the queue by repetition. */
export function haveMet(state: ConveyorState, a: Idea, b: Idea): boolean {
  return ratingOf(state, a).met.includes(b.id) && ratingOf(state, b).met.includes(a.id);
}

/** Elo's rule, in whole points so that every machine agrees. */
function exchangePoints(winner: Idea, loser: Idea, context: ConveyorContext): void {
  const [won, lost] = [ratingOf(context.state, winner), ratingOf(context.state, loser)];
  const points = Math.round(STAKE / (1 + 10 ** ((won.elo - lost.elo) / 400)));
  context.record({
    type: "rating",
    idea: winner.id,
    rating: { ...won, elo: won.elo + points, met: [...won.met, loser.id] },
  });
  context.record({
    type: "rating",
    idea: loser.id,
    rating: { ...lost, elo: lost.elo - points, met: [...lost.met, winner.id] },
  });
}

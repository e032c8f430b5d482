import type { RescoreRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/rule-context.ts";
import type { RescoreChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { IN_PORTFOLIO } from "./filing.ts";
import { checkJudge, isRatedOnThisDesign, judgedIdea, ratingOf, refuseAsNotDue, START_ELO } from "./rating.ts";

const ORDINARY_SCORE = 5;
/** About what one comparison between equals is worth. */
const POINTS_A_MARK = 16;

export const rescoreKind: FiledKind<RescoreRecord, RescoreChange, ConveyorContext> = {
  ...IN_PORTFOLIO,
  decide({ data }, context) {
    checkJudge(context);
    const idea = judgedIdea(data.idea, "/idea", context);
    if (!idea) return;
    if (isRatedOnThisDesign(context.state, idea)) {
      refuseAsNotDue("/idea", `this design of ${idea.id} has its rating`, context);
      return;
    }
    const elo = START_ELO + Math.round((data.score - ORDINARY_SCORE) * POINTS_A_MARK);
    context.record({ type: "rating", idea: idea.id, rating: { ...ratingOf(context.state, idea), elo } });
  },
};

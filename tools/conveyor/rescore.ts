import type { RescoreRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import type { RescoreChange } from "./changes.ts";
import type { ConveyorHearing } from "./effects.ts";
import { IN_PORTFOLIO } from "./filing.ts";
import { checkJudge, isRatedOnThisDesign, judgedIdea, ratingOf, refuseAsNotDue, START_ELO } from "./rating.ts";

const ORDINARY_SCORE = 5;
/** About what one comparison between equals is worth. */
const POINTS_A_MARK = 16;

export const rescoreKind: FiledKind<RescoreRecord, RescoreChange, ConveyorHearing> = {
  ...IN_PORTFOLIO,
  hear({ data }, hearing) {
    checkJudge(hearing);
    const idea = judgedIdea(data.idea, "/idea", hearing);
    if (!idea) return;
    if (isRatedOnThisDesign(hearing.state, idea)) {
      refuseAsNotDue("/idea", `this design of ${idea.id} has its rating`, hearing);
      return;
    }
    const elo = START_ELO + Math.round((data.score - ORDINARY_SCORE) * POINTS_A_MARK);
    hearing.record({ type: "rating", idea: idea.id, rating: { ...ratingOf(hearing.state, idea), elo } });
  },
};

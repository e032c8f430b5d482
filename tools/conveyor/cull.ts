// A proposal to park. A rating is an opinion and no anchor, so only an owner can act on it.
import type { CullRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/rule-context.ts";
import type { CullChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { IN_PORTFOLIO } from "./filing.ts";
import { checkJudge, judgedIdea, ratingOf } from "./rating.ts";

export const cullKind: FiledKind<CullRecord, CullChange, ConveyorContext> = {
  ...IN_PORTFOLIO,
  decide({ id, data }, context) {
    checkJudge(context);
    const idea = judgedIdea(data.idea, "/idea", context);
    if (!idea) return;
    const advice = { to: data.advice, record: id ?? "" };
    context.record({ type: "rating", idea: idea.id, rating: { ...ratingOf(context.state, idea), advice } });
  },
};

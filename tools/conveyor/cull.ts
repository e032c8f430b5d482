// A proposal to park. A rating is an opinion and no anchor, so only an owner can act on it.
import type { CullRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import type { CullChange } from "./changes.ts";
import type { ConveyorHearing } from "./effects.ts";
import { IN_PORTFOLIO } from "./filing.ts";
import { checkJudge, judgedIdea, ratingOf } from "./rating.ts";

export const cullKind: FiledKind<CullRecord, CullChange, ConveyorHearing> = {
  ...IN_PORTFOLIO,
  hear({ id, data }, hearing) {
    checkJudge(hearing);
    const idea = judgedIdea(data.idea, "/idea", hearing);
    if (!idea) return;
    const advice = { to: data.advice, record: id ?? "" };
    hearing.record({ type: "rating", idea: idea.id, rating: { ...ratingOf(hearing.state, idea), advice } });
  },
};

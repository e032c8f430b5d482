// A proposal to park. A rating is an opinion and no anchor, so only an owner can act on it.
import type { CullRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import type { CullChange } from "./changes.ts";
import type { ConveyorHearing } from "./effects.ts";
import { inPortfolio, judgedIdea, ratingOf } from "./rating.ts";

export const cullKind: FiledKind<CullRecord, CullChange, ConveyorHearing> = {
  letter: "C",
  place: inPortfolio,
  logged: ({ kind: _, reason: __, ...data }) => ({ data, measured: {} }),
  hear({ id, data }, hearing) {
    const idea = judgedIdea(data.idea, "/idea", hearing);
    if (!idea) return;
    const advice = { to: data.advice, record: id ?? "" };
    hearing.record({ type: "rating", idea: idea.id, rating: { ...ratingOf(hearing.state, idea), advice } });
  },
};

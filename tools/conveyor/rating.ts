// What the three kinds of portfolio record share.
import type { ConveyorContext } from "./effects.ts";
import { knownIdea } from "./idea.ts";
import { unfitness } from "./minds.ts";
import { type ConveyorState, type Idea, isLive, type Rating } from "./state.ts";

export const START_ELO = 1500;

/** A new design keeps the old one's rating until it is rescored, and has met nobody. */
export function ratingOf(state: ConveyorState, idea: Idea): Rating {
  const rating = state.ratings.get(idea.id);
  const design = idea.frozen?.seq ?? 0;
  return rating?.design === design ? rating : { elo: rating?.elo ?? START_ELO, design, met: [], advice: null };
}

export function isRatedOnThisDesign(state: ConveyorState, idea: Idea): boolean {
  return state.ratings.get(idea.id)?.design === (idea.frozen?.seq ?? 0);
}

/** Portfolio work is R5's, and takes an agent of its tier. */
export function checkJudge(context: ConveyorContext): void {
  const unfit = context.by && unfitness(context.state, undefined, "R5", context.by);
  if (unfit) context.refuse("/agent", unfit);
}

/** A live idea. One may leave the queue while it is judged, which is not the judge's fault. */
export function judgedIdea(id: string, pointer: string, context: ConveyorContext): Idea | undefined {
  const idea = knownIdea(id, pointer, context);
  if (!idea || isLive(idea)) return idea;
  const message = `${id} is ${idea.lifecycle} and in no queue, so this record rates nothing`;
  context.warn(pointer, { rule: "not-in-queue", message, mend: "Nothing is needed." });
  return undefined;
}

export function refuseAsNotDue(pointer: string, message: string, context: ConveyorContext): void {
  const mend = "`gatebook plan --explain` lists the portfolio work that is due.";
  context.refuse(pointer, { rule: "not-eligible", message, mend });
}

import type { IdeaRecord } from "../core/generated/types.ts";
import { unknownId } from "../core/lookup.ts";
import type { FiledKind } from "../core/rule-context.ts";
import type { IdeaChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { type Idea, ideaPath } from "./state.ts";

export const ideaKind: FiledKind<IdeaRecord, IdeaChange, ConveyorContext> = {
  letter: "I",
  place: (_, id) => ({ subject: id, path: ideaPath(id) }),
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  decide({ subject: idea, data: { title, dependsOn = [], hypothesis } }, context) {
    checkDependencies(idea, dependsOn, context);
    context.record({ type: "idea", idea, title, dependsOn, ...(hypothesis && { hypothesis }) });
  },
};

/** The idea of that id. Refuses an id that the ledger does not have. */
export function knownIdea(id: string, pointer: string, context: ConveyorContext): Idea | undefined {
  const idea = context.state.ideas.get(id);
  if (!idea) context.refuse(pointer, unknownId(context.state, "I", id));
  return idea;
}

export function checkDependencies(id: string, dependsOn: string[], context: ConveyorContext): void {
  for (const [index, other] of dependsOn.entries()) {
    const pointer = `/dependsOn/${index}`;
    if (other !== id) knownIdea(other, pointer, context);
    else context.refuse(pointer, { rule: "self-dependency", message: `${id} depends on itself`, mend: "Take it out." });
  }
}

import type { IdeaRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import { unknownId } from "../core/lookup.ts";
import type { IdeaChange } from "./changes.ts";
import type { ConveyorHearing } from "./effects.ts";
import { type Idea, ideaPath } from "./state.ts";

export const ideaKind: FiledKind<IdeaRecord, IdeaChange, ConveyorHearing> = {
  letter: "I",
  place: (_, id) => ({ subject: id, path: ideaPath(id) }),
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  hear({ subject: idea, data: { title, dependsOn = [], hypothesis } }, hearing) {
    checkDependencies(idea, dependsOn, hearing);
    hearing.record({ type: "idea", idea, title, dependsOn, ...(hypothesis && { hypothesis }) });
  },
};

/** The idea of that id. Refuses an id that the ledger does not have. */
export function knownIdea(id: string, pointer: string, hearing: ConveyorHearing): Idea | undefined {
  const idea = hearing.state.ideas.get(id);
  if (!idea) hearing.refuse(pointer, unknownId(hearing.state, "I", id));
  return idea;
}

export function checkDependencies(id: string, dependsOn: string[], hearing: ConveyorHearing): void {
  for (const [index, other] of dependsOn.entries()) {
    const pointer = `/dependsOn/${index}`;
    if (other !== id) knownIdea(other, pointer, hearing);
    else hearing.refuse(pointer, { rule: "self-dependency", message: `${id} depends on itself`, mend: "Take it out." });
  }
}

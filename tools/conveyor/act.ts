// An owner's word. It stands outside the severity clause and is shown as such. No act passes a gate.
import type { ActRecord } from "../core/generated/types.ts";
import { type FiledKind, speaksAsOwner } from "../core/rule-context.ts";
import type { ActChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { AMONG_ACTS } from "./filing.ts";
import { knownIdea } from "./idea.ts";
import { bringBack, shelve } from "./lifecycle.ts";
import { revive } from "./review.ts";
import { type Idea, ideaOf, stands } from "./state.ts";
import { knownFinding } from "./verdicts.ts";

export const actKind: FiledKind<ActRecord, ActChange, ConveyorContext> = {
  ...AMONG_ACTS,
  decide(change, context) {
    const allowed = speaksAsOwner(context);
    const idea = knownIdea(change.data.idea, "/idea", context);
    if (!allowed || !idea) return;
    const fault = perform(idea, change, context);
    if (fault) context.refuse("/act", { rule: "idle-act", message: fault, mend: `See \`gatebook why ${idea.id}\`.` });
    revive(ideaOf(context.state, idea.id), context);
  },
};

/** Records the act's effects, or says why it would have none. */
function perform(idea: Idea, { id, data }: ActChange, context: ConveyorContext): string | null {
  switch (data.act) {
    case "park":
    case "kill": {
      const to = data.act === "park" ? "parked" : "killed";
      if (idea.lifecycle === to) return `${idea.id} is already ${to}`;
      shelve(idea, to, { by: "owner", reason: data.reason }, context);
      return null;
    }
    case "reopen":
      if (!idea.cause) return idea.review.stalled ? null : `${idea.id} is not parked, killed or stalled`;
      bringBack(idea, context);
      return null;
    case "dismiss": {
      if (!data.finding) return "`dismiss` needs the `finding` to dismiss";
      const finding = knownFinding(idea, data.finding, "/finding", context);
      if (!finding) return null;
      if (!stands(finding)) return `${finding.id} does not stand: its status is "${finding.status}"`;
      const verdict = { from: finding.status, to: "dismissed", on: "owner", anchor: null } as const;
      context.record({ type: "verdict", idea: idea.id, finding: finding.id, ...verdict });
      return null;
    }
    case "stand-down":
      if (!idea.contract) return `${idea.id} is not a champion`;
      context.record({ type: "contract", idea: idea.id, contract: null });
      return null;
    case "request":
      if (!idea.draft) return `${idea.id} has no draft to leave a request on`;
      context.record({ type: "owed", idea: idea.id, owed: [...idea.owed, id ?? ""] });
      return null;
  }
}

// An owner's word. It stands outside the severity clause and is shown as such. No act passes a gate.

import type { ActRecord } from "../core/generated/types.ts";
import { type FiledKind, refuseAsTooNew, speaksAsOwner } from "../core/rule-context.ts";
import type { ActChange } from "./changes.ts";
import { unblockDesigns } from "./design.ts";
import { heldBackBy } from "./doubts.ts";
import type { ConveyorContext } from "./effects.ts";
import { AMONG_ACTS } from "./filing.ts";
import { knownIdea } from "./idea.ts";
import { knownFinding } from "./known-finding.ts";
import { bringBack, shelve } from "./lifecycle.ts";
import { panelHasRead } from "./readiness.ts";
import { revive } from "./review.ts";
import { type Idea, ideaOf, stands, undoneRequests } from "./state.ts";
import { requestsOwed } from "./to-owner.ts";

export const actKind: FiledKind<ActRecord, ActChange, ConveyorContext> = {
  ...AMONG_ACTS,
  decide(change, context) {
    const allowed = speaksAsOwner(context);
    const idea = knownIdea(change.data.idea, "/idea", context);
    if (!allowed || !idea) return;
    const { act } = change.data;
    if ((act === "accept" || act === "approve") && !context.rules.tests) {
      refuseAsTooNew("/act", `\`${act}\``, context);
      return;
    }
    const fault = perform(idea, change, context);
    if (fault) context.refuse("/act", { rule: "idle-act", message: fault, mend: `See \`gatebook why ${idea.id}\`.` });
    revive(ideaOf(context.state, idea.id), context);
    unblockDesigns(idea.id, context);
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
      if (!idea.cause)
        return idea.review.stalled || (context.rules.tests && idea.blockedDesigns.length)
          ? null
          : `${idea.id} is not parked, killed or stalled`;
      bringBack(idea, context);
      return null;
    case "dismiss": {
      if (!data.finding) return "`dismiss` needs the `finding` to dismiss";
      const finding = knownFinding(idea, data.finding, "/finding", context);
      if (!finding) return null;
      if (!stands(finding) && finding.status !== "doubt")
        return `${finding.id} does not stand: its status is "${finding.status}"`;
      const verdict = { from: finding.status, to: "dismissed", on: "owner", anchor: null } as const;
      context.record({ type: "verdict", idea: idea.id, finding: finding.id, ...verdict });
      if (context.rules.doubts && idea.owed.includes(finding.id)) {
        context.record({ type: "owed", idea: idea.id, owed: idea.owed.filter((owed) => owed !== finding.id) });
      }
      return null;
    }
    case "accept": {
      const held = heldBackBy(context.state, idea);
      if ((!held && !undoneRequests(idea).length) || !panelHasRead(idea))
        return `no doubt, score or request holds back a draft of ${idea.id} that a panel has read`;
      withdrawUndone(idea, context);
      context.record({ type: "owner", idea: idea.id, did: "accept" });
      // The further draft that they bought is no longer needed. An owner's own requests still are.
      const requests = requestsOwed(idea);
      if (requests.length < idea.owed.length) context.record({ type: "owed", idea: idea.id, owed: requests });
      return null;
    }
    case "approve":
      if (!idea.tests || idea.approvedAt) return `${idea.id} has no frozen tests that await approval`;
      context.record({ type: "owner", idea: idea.id, did: "approve" });
      return null;
    case "stand-down":
      if (!idea.contract) return `${idea.id} is not a champion`;
      context.record({ type: "contract", idea: idea.id, contract: null });
      return null;
    case "request":
      if (!idea.draft && !context.rules.namedAnswers)
        return `${idea.id} has no draft to leave a request on, so guide it with \`gatebook steer\``;
      // The owner has read why those were not done, and this is what they ask now.
      withdrawUndone(idea, context);
      context.record({ type: "owed", idea: idea.id, owed: [...idea.owed, id ?? ""] });
      return null;
  }
}

function withdrawUndone(idea: Idea, context: ConveyorContext): void {
  for (const record of undoneRequests(idea)) context.record({ type: "unsaid", subject: idea.id, record });
}

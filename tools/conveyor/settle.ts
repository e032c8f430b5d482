// What follows for an idea after every transaction that touches it. Nobody declares any of this.
import { forLog } from "../core/messages.ts";
import { rulesOf } from "../core/state.ts";
import { unfreeze } from "./design.ts";
import { heldBackBy } from "./doubts.ts";
import type { ConveyorContext } from "./effects.ts";
import { moveIdea } from "./lifecycle.ts";
import { isOtherwiseReady } from "./readiness.ts";
import { reopenOnLapse } from "./reopen.ts";
import { blocks, findingsOf, type Idea, ideaOf, isLive, stands } from "./state.ts";
import { anchorKindsFor } from "./tests/findings.ts";
import { reopenUnsupportedGates } from "./tests/gates.ts";
import { followTests } from "./tests/rows.ts";
import { testOf } from "./tests/state.ts";
import { updateStatuses } from "./tests/status.ts";

export function settleIdea(id: string, context: ConveyorContext): void {
  const present = (): Idea => ideaOf(context.state, id);
  if (present().tests) {
    updateStatuses(id, context);
    lapseMissedAnchors(present(), context);
    reopenUnsupportedGates(present(), context);
    followTests(present(), context);
  }
  settleReadiness(present(), context);
  if (rulesOf(context.state).tests && isLive(present())) bringUnderTests(present(), context);
}

/** Proposal-ready is computed, and can be lost again. What holds a finished draft back buys one more draft and panel. */
function settleReadiness(idea: Idea, context: ConveyorContext): void {
  if (idea.lifecycle !== "developing" && idea.lifecycle !== "proposal-ready") return;
  const isFinished = isOtherwiseReady(context.state, idea);
  const held = isFinished ? heldBackBy(context.state, idea) : undefined;
  if (held && !idea.hadSecondChance) {
    context.record({ type: "second-chance", idea: idea.id, ...held });
    const panel = held.score === null ? [] : [idea.last.R8?.id ?? ""];
    context.record({ type: "owed", idea: idea.id, owed: [...held.doubts, ...panel] });
  }
  const to = isFinished && !held ? "proposal-ready" : "developing";
  if (to !== idea.lifecycle) moveIdea(idea, to, context);
}

/** A finding that rests on a failed test of this design falls when that test no longer fails. */
function lapseMissedAnchors(idea: Idea, context: ConveyorContext): void {
  const ofThisDesign = findingsOf(context.state, idea).filter(
    (finding) => stands(finding) && finding.raised.seq > (idea.frozen?.seq ?? 0),
  );
  const lapses = context.state.anchors
    .pick(ofThisDesign.map(({ anchor }) => anchor ?? ""))
    .flatMap(({ id, anchor, fault }) => {
      const test = anchor.kind === "missed" && !fault ? testOf(idea, anchor.test) : undefined;
      return test && test.status !== "failed" ? { anchor: id, test: test.name, status: test.status } : [];
    });
  for (const { anchor, ...test } of lapses)
    context.record({ type: "lapse", anchor, fault: forLog(context.rules, { code: "test-not-failed", ...test }) });
  if (lapses.length) reopenOnLapse(idea, context);
}

/**
 * A live idea from before an upgrade: its design is unfrozen so that R3 can give it tests, and a finding whose anchor
 * would no longer do becomes a doubt. Ready, parked and killed ideas are left as they are until they are live again.
 */
function bringUnderTests(idea: Idea, context: ConveyorContext): void {
  if (idea.tests) return;
  for (const { id, status, severity, anchor } of findingsOf(context.state, idea).filter(blocks)) {
    const kind = context.state.anchors.get(anchor ?? "")?.anchor.kind;
    if (kind && anchorKindsFor(severity).includes(kind)) continue;
    context.record({
      type: "verdict",
      idea: idea.id,
      finding: id,
      from: status,
      to: "doubt",
      on: "upgrade",
      anchor: null,
    });
  }
  if (idea.frozen) unfreeze(idea, "upgrade", context);
}

// The severity clause: only a replayed anchor counts. Whatever lacks one lands as a note, and changes nothing.

import { type EvaluatedAnchor, loggedFault } from "../core/anchor.ts";
import type { Anchor, GatePolicy } from "../core/generated/types.ts";
import { forLog, inWords, type LoggedMessage, type Message } from "../core/messages.ts";
import { policyOf } from "../core/state.ts";
import { likeliest, listed } from "../core/wording.ts";
import { deliveriesOf } from "./deliveries.ts";
import type { ConveyorContext } from "./effects.ts";

/** What an anchor is offered for. `vindicate` is support that passes a gate or closes a FATAL. */
export type Use = "attack" | "support" | "vindicate" | "neutral";

/** An anchor's id, and why it cannot be relied on, if it cannot. */
export type Grounds = { anchor: string; fault: null } | FaultyGrounds;
export type FaultyGrounds = { anchor: string | null; fault: LoggedMessage };

export function groundsFor(use: Use, anchor: Anchor | undefined, pointer: string, context: ConveyorContext): Grounds {
  if (!anchor) return { anchor: null, fault: { code: "no-anchor" } };
  return groundsOn(use, context.evaluate(`${pointer}/anchor`, anchor), context);
}

export function groundsOn(use: Use, evaluated: EvaluatedAnchor | undefined, context: ConveyorContext): Grounds {
  if (!evaluated) return { anchor: null, fault: { code: "rests-on-nothing" } };
  const fault = loggedFault(evaluated) ?? misuse(use, evaluated, context);
  return fault === null ? { anchor: evaluated.id, fault: null } : { anchor: evaluated.id, fault };
}

const MENDS = {
  note: "A note is shown and changes nothing. To make it count, rest it on an anchor that holds.",
  result:
    "A note is shown and counts for nothing. Mend the code if it is at fault. If the test is, say so in your handoff.",
  move: "A note is shown and changes nothing. `gatebook why` says what the idea lacks.",
  doubt:
    "A doubt moves no gate, and stays in view until an owner dismisses it. If the data can show it, anchor it on a `test`.",
};

export function landAsNote(
  idea: string,
  about: Message,
  { anchor, fault }: FaultyGrounds,
  pointer: string,
  context: ConveyorContext,
  as: keyof typeof MENDS = about.code === "a-result" ? "result" : "note",
): void {
  context.record({
    type: "note",
    idea,
    about: forLog(context.rules, about),
    reason: forLog(context.rules, fault),
    anchor,
  });
  // The submission is refused for that anchor, so it would be wrong to say that anything lands.
  if (
    context.state.anchors.get(anchor ?? "")?.isRefused ||
    (typeof fault !== "string" && fault.code === "anchor-refused")
  )
    return;
  context.warn(pointer, {
    rule: "note",
    message: `${inWords(about)} lands as a ${as === "doubt" ? as : "note"}: ${inWords(fault)}`,
    mend: MENDS[as],
  });
}

/** The gate of that name. Refuses a name that the policy does not have. */
export function knownGate(name: string, pointer: string, context: ConveyorContext): GatePolicy | undefined {
  const { gates } = policyOf(context.state);
  const gate = gates.find((each) => each.name === name);
  if (gate) return gate;
  const names = gates.map((each) => each.name);
  const meant = likeliest(name, names);
  context.refuse(pointer, {
    rule: "unknown-gate",
    message: `there is no gate "${name}"`,
    mend: meant ? `Did you mean "${meant}"?` : `Use ${listed(names, "or")}.`,
  });
  return undefined;
}

function misuse(use: Use, { anchor, side, read }: EvaluatedAnchor, context: ConveyorContext): Message | null {
  if (use === "neutral") return null;
  if (anchor.kind === "test") return side === "meets" ? null : { code: "test-not-met" };
  if (use === "attack") return side === "meets" ? { code: "meets-threshold" } : null;
  if (side === "misses") return { code: "misses-threshold" };
  if (use === "support" || !("inputs" in anchor) || read.some((path) => landedEarlier(path, context))) return null;
  return { code: "no-earlier-input" };
}

/** A judge may not clear an idea on data that it has just made up. */
function landedEarlier(path: string, context: ConveyorContext): boolean {
  // An input outside git comes from an allowed host or from the host's own cache.
  if (context.before.files.get(path) || !path.startsWith("evidence/")) return true;
  const bringer = deliveriesOf(context.submission).shiftOf(path);
  return context.state.records.get(bringer?.id ?? "") !== undefined;
}

// The severity clause: only a replayed anchor counts. Whatever lacks one lands as a note, and changes nothing.
import type { WeighedAnchor } from "../core/anchor.ts";
import type { Anchor, GatePolicy } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { likeliest, listed } from "../core/wording.ts";
import { deliveriesOf } from "./deliveries.ts";
import type { ConveyorHearing } from "./effects.ts";

/** What an anchor is offered for. `vindicate` is support that passes a gate or closes a FATAL. */
export type Use = "attack" | "support" | "vindicate" | "neutral";

/** An anchor's id, and why it cannot be relied on, if it cannot. */
export type Grounds = { anchor: string; fault: null } | { anchor: string | null; fault: string };

export function groundsFor(use: Use, anchor: Anchor | undefined, pointer: string, hearing: ConveyorHearing): Grounds {
  if (!anchor) return { anchor: null, fault: "it has no anchor" };
  return groundsOn(use, hearing.weigh(`${pointer}/anchor`, anchor), hearing);
}

export function groundsOn(use: Use, weighed: WeighedAnchor | undefined, hearing: ConveyorHearing): Grounds {
  if (!weighed) return { anchor: null, fault: "it rests on no anchor" };
  return { anchor: weighed.id, fault: weighed.fault ?? misuse(use, weighed, hearing) };
}

export function landAsNote(
  idea: string,
  about: string,
  grounds: Grounds,
  pointer: string,
  hearing: ConveyorHearing,
): void {
  hearing.record({ type: "note", idea, about, reason: grounds.fault ?? "", anchor: grounds.anchor });
  hearing.warn(pointer, {
    rule: "note",
    message: `${about} lands as a note: ${grounds.fault}`,
    mend: "A note is shown and changes nothing. To make it count, rest it on an anchor that holds.",
  });
}

/** The gate of that name. Refuses a name that the policy does not have. */
export function knownGate(name: string, pointer: string, hearing: ConveyorHearing): GatePolicy | undefined {
  const { gates } = policyOf(hearing.state);
  const gate = gates.find((each) => each.name === name);
  if (gate) return gate;
  const names = gates.map((each) => each.name);
  const meant = likeliest(name, names);
  hearing.refuse(pointer, {
    rule: "unknown-gate",
    message: `there is no gate "${name}"`,
    mend: meant ? `Did you mean "${meant}"?` : `Use ${listed(names, "or")}.`,
  });
  return undefined;
}

function misuse(use: Use, { anchor, side, read }: WeighedAnchor, hearing: ConveyorHearing): string | null {
  if (use === "neutral") return null;
  if (use === "attack") return side === "meets" ? "its number meets the threshold, so it shows no fault" : null;
  if (side === "misses") return "its number misses the threshold, so it cannot speak for the idea";
  if (use === "support" || !("inputs" in anchor) || read.some((path) => landedEarlier(path, hearing))) return null;
  return "its code reads no input that landed before this shift";
}

/** A judge may not make up the data on which it acquits. */
function landedEarlier(path: string, hearing: ConveyorHearing): boolean {
  // An input outside git comes from an allowed host or from the host's own cache.
  if (hearing.before.files.get(path) || !path.startsWith("evidence/")) return true;
  const bringer = deliveriesOf(hearing.submission).shiftOf(path);
  return hearing.state.records.get(bringer?.id ?? "") !== undefined;
}

import { writtenBy } from "../core/entry.ts";
import type { EvidenceChange, ShiftChange } from "./changes.ts";
import { deliveriesOf, folderIdea } from "./deliveries.ts";
import type { ConveyorContext } from "./effects.ts";
import { resumeReview } from "./review.ts";
import { ROLES } from "./roles.ts";

/** A file that no shift brings belongs to the idea that names its folder. */
export function decideLooseEvidence(file: EvidenceChange, context: ConveyorContext): void {
  if (!deliveriesOf(context.submission).shiftOf(writtenBy(file).path)) assign([file], undefined, true, context);
}

/** Reviewers cannot keep their own review going: what an Adversarial shift brings is never new evidence. */
export function bringEvidence(shift: ShiftChange, context: ConveyorContext): void {
  const files = deliveriesOf(context.submission).evidence(shift);
  assign(files, shift.data.idea, ROLES[shift.data.role].department !== "adversarial", context);
}

export function hasNewBytes(file: EvidenceChange, context: ConveyorContext): boolean {
  return !context.before.knownBytes.get(writtenBy(file).sha256 ?? "");
}

function assign(
  files: EvidenceChange[],
  shiftsIdea: string | undefined,
  counts: boolean,
  context: ConveyorContext,
): void {
  const byIdea = new Map<string, EvidenceChange[]>();
  for (const file of files) {
    for (const idea of new Set([shiftsIdea, folderIdea(writtenBy(file).path)])) {
      if (!idea) continue;
      const owned = byIdea.get(idea) ?? [];
      owned.push(file);
      byIdea.set(idea, owned);
    }
  }
  for (const [idea, owned] of byIdea) {
    const fresh = counts && owned.some((file) => hasNewBytes(file, context));
    context.record({ type: "evidence", idea, paths: owned.map((file) => writtenBy(file).path), fresh });
    if (fresh) resumeReview(idea, context);
  }
}

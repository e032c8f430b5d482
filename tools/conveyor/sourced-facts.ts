// R1: facts read from an idea's evidence, or one more reading of those on which the sources do not yet agree.
import type { Problem } from "../core/diagnostic.ts";
import type { Change } from "../core/entry.ts";
import type { Author, SignalRecord } from "../core/generated/types.ts";
import type { ShiftChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import { requestsFor } from "./source-requests.ts";
import { type ConveyorState, type Idea, ranSince } from "./state.ts";

export function hasUnreadPacket(idea: Idea): boolean {
  return ranSince(idea, "M0", idea.last.R1?.seq ?? 0);
}

/** When only an escalation calls for R1, it calls for a source that has not answered. */
export function alreadyAnswered(state: ConveyorState, idea: Idea, by: Author): Problem | undefined {
  const [request] = state.requests.get(idea.id) ?? [];
  if (!request || hasUnreadPacket(idea) || requestsFor(state, idea.id, by).length) return undefined;
  return {
    rule: "different-minds",
    message: `${by.agent} cannot take R1: ${request.decision} has heard its family, ${by.family}`,
    mend: "Give the cell to an agent of another model family, or to another person.",
  };
}

/** The signal that an R1 shift owes and has not brought, if there is one. */
export function missingSignal(
  idea: Idea,
  shift: ShiftChange,
  { submission, before, by }: ConveyorContext,
): string | undefined {
  const all = submission.changes.filter(({ kind }) => kind === "signal") as Change<"signal", SignalRecord>[];
  const signals = all.filter(({ data }) => data.agent === shift.data.agent).map(({ data }) => data);
  const asked = by && !hasUnreadPacket(idea) ? requestsFor(before, idea.id, by) : [];
  if (!asked[0]) return signals.length ? undefined : "a signal";
  const answers = ({ subject, correlation }: SignalRecord): boolean =>
    asked.some((request) => (subject ? request.subject === subject : request.correlation === correlation));
  if (signals.some(answers)) return undefined;
  const { subject, correlation } = asked[0];
  return subject
    ? `a signal on the subject "${subject}"`
    : `a signal with no subject and the correlation ${correlation}`;
}

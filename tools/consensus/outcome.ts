import type { Change } from "../core/entry.ts";
import type { OutcomeRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { unknownId } from "../core/lookup.ts";
import type { FiledKind } from "../core/rule-context.ts";
import { trueTime } from "../core/state.ts";
import { HOUR, isBefore } from "../core/time.ts";
import type { ConsensusContext } from "./apply.ts";
import { tidy } from "./misreading.ts";

export type OutcomeChange = Change<"outcome", Omit<OutcomeRecord, "kind">>;

export const outcomeKind: FiledKind<OutcomeRecord, OutcomeChange, ConsensusContext> = {
  letter: "O",
  place: (_, id) => ({ subject: LEDGER_SUBJECT, path: `outcomes/${id}.md` }),
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  decide({ id, data }, context) {
    const { state, now, by } = context;
    const { success, metrics = {}, at = now } = data;
    const decision = state.decisions.get(data.decision);
    if (!decision || !id) return context.refuse("/decision", unknownId(state, "D", data.decision));
    if (isBefore(at, trueTime(state, decision.at)) || isBefore(now, at)) {
      const mend = "Give the time of the measurement, or leave `at` out.";
      context.refuse("/at", {
        rule: "bad-time",
        message: `an outcome lies between ${decision.at} and the present`,
        mend,
      });
    }
    if (data.anchor.kind === "decision") {
      const mend = "Rest it on code that measures the result, or on a verified claim.";
      return context.refuse("/anchor", { rule: "wrong-anchor", message: "agreement cannot vouch for agreement", mend });
    }
    const { id: anchor, fault, isRefused } = context.evaluate("/anchor", data.anchor);
    if (fault && !isRefused) {
      const mend = "It is shown, and scores no source. To make it count, rest it on an anchor that holds.";
      context.warn("/anchor", { rule: "note", message: `${id} lands as a note: ${fault}`, mend });
    }
    const hours = tidy((Date.parse(at) - Date.parse(decision.at)) / HOUR, 6);
    context.record({
      type: "outcome-of",
      outcome: { id, at, by, decision: decision.id, success, metrics, hours, anchor },
    });
  },
};

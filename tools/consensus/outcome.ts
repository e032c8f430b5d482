import type { Change } from "../core/entry.ts";
import type { OutcomeRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { unknownId } from "../core/lookup.ts";
import { HOUR, isBefore } from "../core/time.ts";
import type { ConsensusHearing } from "./apply.ts";
import { tidy } from "./misreading.ts";

export type OutcomeChange = Change<"outcome", Omit<OutcomeRecord, "kind">>;

export const outcomeKind: FiledKind<OutcomeRecord, OutcomeChange, ConsensusHearing> = {
  letter: "O",
  place: (_, id) => ({ subject: LEDGER_SUBJECT, path: `outcomes/${id}.md` }),
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  hear({ id, data }, hearing) {
    const { state, now, by } = hearing;
    const { success, metrics = {}, at = now } = data;
    const decision = state.decisions.get(data.decision);
    if (!decision || !id) return hearing.refuse("/decision", unknownId(state, "D", data.decision));
    if (isBefore(at, decision.at) || isBefore(now, at)) {
      const mend = "Give the time of the measurement, or leave `at` out.";
      hearing.refuse("/at", {
        rule: "bad-time",
        message: `an outcome lies between ${decision.at} and the present`,
        mend,
      });
    }
    if (data.anchor.kind === "decision") {
      const mend = "Rest it on code that measures the result, or on a verified claim.";
      return hearing.refuse("/anchor", { rule: "wrong-anchor", message: "agreement cannot vouch for agreement", mend });
    }
    const { id: anchor, fault } = hearing.weigh("/anchor", data.anchor);
    if (fault) {
      const mend = "It is shown, and scores no source. To make it count, rest it on an anchor that holds.";
      hearing.warn("/anchor", { rule: "note", message: `${id} lands as a note: ${fault}`, mend });
    }
    const hours = tidy((Date.parse(at) - Date.parse(decision.at)) / HOUR, 6);
    hearing.record({
      type: "outcome-of",
      outcome: { id, at, by, decision: decision.id, success, metrics, hours, anchor },
    });
  },
};

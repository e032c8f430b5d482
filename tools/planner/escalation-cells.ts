// An escalation about an idea makes that idea's R1 eligible. One about no idea is an R1 cell of its own.
import { unfitness } from "../conveyor/minds.ts";
import { asksFor } from "../conveyor/source-requests.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import type { Candidate } from "./cell.ts";
import type { Outlook } from "./inventory.ts";
import { shiftCell } from "./shift-cells.ts";

export function escalationCells({ state }: Outlook): Candidate[] {
  return (state.requests.get(LEDGER_SUBJECT) ?? []).map((request) => {
    const { decision } = request;
    return {
      ...shiftCell(state, undefined, "R1", { eligible: true, why: `another source is asked for by ${decision}` }),
      subject: decision,
      record: { kind: "signal" },
      waitingSince: Date.parse(state.decisions.get(decision)?.at ?? state.at),
      unfit: (by) =>
        asksFor(request, by)
          ? unfitness(state, undefined, "R1", by)?.message
          : `${by.agent} cannot take R1: ${decision} has heard its family, ${by.family}`,
    };
  });
}

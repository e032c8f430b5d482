import { policyOf } from "../core/state.ts";
import { liveSeeds } from "./cells.ts";
import type { ShiftChange } from "./changes.ts";
import { deliveriesOf } from "./deliveries.ts";
import type { ConveyorHearing } from "./effects.ts";

/** R0. */
export function hearCoverage(shift: ShiftChange, hearing: ConveyorHearing): void {
  const blocked = shift.data.blocked === true;
  if (!blocked && !deliveriesOf(hearing.submission).living(shift)) {
    hearing.refuse("/role", {
      rule: "not-delivered",
      message: "R0 must deliver a change to coverage.md",
      mend: "Say in ledger/coverage.md what you searched and what is left, or give the reason in `blocked`.",
    });
  }
  const room = policyOf(hearing.state).conveyor.seedCap - liveSeeds(hearing.before);
  const added = hearing.submission.changes.filter(({ kind }) => kind === "idea").length;
  if (added > room) {
    hearing.refuse("/role", {
      rule: "seed-cap",
      message: `this shift adds ${added} ideas, and the cap on live seeds leaves room for ${room}`,
      mend: "Keep the best, and list the rest in coverage.md.",
    });
  }
  hearing.record({ type: "coverage", blocked });
}

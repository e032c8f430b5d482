import { policyOf } from "../core/state.ts";
import { liveSeeds } from "./cells.ts";
import type { ShiftChange } from "./changes.ts";
import { deliveriesOf } from "./deliveries.ts";
import type { ConveyorContext } from "./effects.ts";

/** R0. */
export function decideCoverage(shift: ShiftChange, context: ConveyorContext): void {
  const blocked = shift.data.blocked === true;
  if (!blocked && !deliveriesOf(context.submission).living(shift)) {
    context.refuse("/role", {
      rule: "not-delivered",
      message: "R0 must deliver a change to coverage.md",
      mend: "Say in ledger/coverage.md what you searched and what is left, or give the reason in `blocked`.",
    });
  }
  const room = policyOf(context.state).conveyor.seedCap - liveSeeds(context.before);
  const added = context.submission.changes.filter(({ kind }) => kind === "idea").length;
  if (added > room) {
    context.refuse("/role", {
      rule: "seed-cap",
      message: `this shift adds ${added} ideas, and the cap on live seeds leaves room for ${room}`,
      mend: "Keep the best, and list the rest in coverage.md.",
    });
  }
  context.record({ type: "coverage", blocked });
}

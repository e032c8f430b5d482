import { pilotEligibility } from "../conveyor/cells.ts";
import type { Idea, Pilot } from "../conveyor/state.ts";
import { policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import type { Candidate } from "./cell.ts";
import type { Outlook } from "./inventory.ts";
import { deadlineIsNear, shiftCell } from "./shift-cells.ts";
import { heavyBudget } from "./spending.ts";

/** The HEAVY lane's cells: the pilots that were asked for. */
export function pilotCells(outlook: Outlook): Candidate[] {
  const { state, now } = outlook;
  return state.ideas.values().flatMap((idea) => {
    if (!idea.pilot) return [];
    const need = pilotEligibility(state, idea, now);
    if (!need.eligible && !need.restsUntil) return [];
    const cell = shiftCell(state, idea, "M0", need);
    const record = { ...cell.record, pilot: idea.pilot.request };
    const held = cell.held ?? withheld(idea, idea.pilot, outlook);
    return { ...cell, lane: "heavy", minutes: idea.pilot.hours * 60, record, held };
  });
}

function withheld(idea: Idea, pilot: Pilot, { state, run, now }: Outlook): string | undefined {
  const policy = policyOf(state);
  const { hours, used } = heavyBudget(run, policy, now);
  if (!hours) return "there is no HEAVY time until an owner sets `planning.heavy`";
  if (!idea.contract && deadlineIsNear(policy, now)) return "only champions get HEAVY time so near the deadline";
  if (used + pilot.hours <= hours) return undefined;
  return `it needs ${counted(pilot.hours, "hour")}, and this week has ${Math.max(0, hours - used).toFixed(1)} of ${hours} left`;
}

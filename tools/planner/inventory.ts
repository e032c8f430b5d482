import type { Engine } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";
import { restOf } from "./attempts.ts";
import type { Candidate } from "./cell.ts";
import { escalationCells } from "./escalation-cells.ts";
import { pilotCells } from "./pilot-cells.ts";
import { portfolioCells } from "./portfolio-cells.ts";
import type { RunState } from "./run-state.ts";
import { coverageCells, ideaCells } from "./shift-cells.ts";
import { turnCells } from "./turn-cells.ts";

/** What a source of cells may look at. */
export interface Outlook {
  state: State;
  run: RunState;
  now: string;
  /** The FAST slots on offer. */
  slots: number;
  engines: Engine[];
}

/** The one list of where cells come from. */
const SOURCES: ((outlook: Outlook) => Candidate[])[] = [
  ideaCells,
  escalationCells,
  coverageCells,
  pilotCells,
  portfolioCells,
  turnCells,
];

/** The typed inventory: every cell that the rules would admit. */
export function inventoryOf(
  state: State,
  run: RunState,
  now: string,
  slots: number,
  engines = policyOf(state).engines,
): Candidate[] {
  const outlook = { state, run, now, slots, engines };
  return SOURCES.flatMap((source) => source(outlook)).map((cell) => {
    const held = cell.held ?? restOf(cell, outlook);
    return held ? { ...cell, held } : cell;
  });
}

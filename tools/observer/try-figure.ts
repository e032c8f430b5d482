// Runs a figure's code while it is being written, on files that have not landed.
import { plotProblem } from "../conveyor/figures.ts";
import { GatebookError } from "../core/diagnostic.ts";
import type { FigureField } from "../core/generated/types.ts";
import type { CoreState } from "../core/state.ts";
import { asAnchor, forFigure } from "../ledger/replay-request.ts";
import { type Read, readFilesOf, requestOf } from "./draft-files.ts";
import { replay } from "./replay.ts";

export interface TriedFigure {
  name: string;
  /** How many it has. */
  rows: number;
  /** Why it cannot be drawn. */
  fault: string | null;
}

export async function tryFigure(state: CoreState, figure: FigureField, read: Read): Promise<TriedFigure> {
  const problem = plotProblem(figure.plot);
  if (problem) throw new GatebookError(problem);
  const files = readFilesOf(state, asAnchor(figure), read);
  const { run } = await replay(forFigure(requestOf(state, asAnchor(figure), files), figure), files);
  const { name } = figure;
  return run.ended === "printed"
    ? { name, rows: Number(run.facts?.rows), fault: null }
    : { name, rows: 0, fault: run.message };
}

// A shift's figures. The reducer runs their code and files the rows, from which the page and the paper are drawn.
import type { Problem } from "../core/diagnostic.ts";
import type { FigureField, Plot } from "../core/generated/types.ts";
import { snapshotPath } from "../core/replay.ts";
import { listed } from "../core/wording.ts";
import type { ShiftChange } from "./changes.ts";
import { deliveriesOf } from "./deliveries.ts";
import type { ConveyorContext } from "./effects.ts";
import type { ConveyorState, Figure, Idea } from "./state.ts";

const BARS_OF_ERROR = ["error", "low", "high"] as const;
const NOT_FOR: Record<Plot["mark"], (keyof Plot)[]> = {
  line: ["bins"],
  points: ["bins"],
  bars: ["bins", "xLog", "xError", "curve"],
  histogram: ["y", ...BARS_OF_ERROR, "xError", "curve"],
};

export function decideFigures(idea: Idea, shift: ShiftChange, context: ConveyorContext): void {
  const { figures = [] } = shift.data;
  for (const [index, field] of figures.entries()) {
    const [pointer, { name }] = [`/figures/${index}`, field];
    const isShown = idea.draft?.figures?.includes(name) && figureOf(idea, name);
    if (figures.findIndex((other) => other.name === name) < index) {
      const mend = "Give each its own.";
      context.refuse(`${pointer}/name`, { rule: "duplicate-name", message: `two figures are named ${name}`, mend });
    } else if (isShown && !deliveriesOf(context.submission).living(shift)) {
      const mend = "Change the draft too, so that a panel reads it again; or give this figure another name.";
      context.refuse(`${pointer}/name`, { rule: "bad-figure", message: `the draft shows the figure ${name}`, mend });
    } else decideFigure(idea, field, pointer, context);
  }
}

function decideFigure(idea: Idea, field: FigureField, pointer: string, context: ConveyorContext): void {
  const problem = plotProblem(field.plot);
  if (problem) context.refuse(`${pointer}/plot`, problem);
  const { run, snapshot } = (!problem && context.replayFigure(pointer, field)) || {};
  if (!run) return;
  if (run.ended !== "printed" || !snapshot) {
    context.refuse(pointer, {
      rule: "bad-figure",
      message: `the figure ${field.name} cannot be drawn: ${run.ended === "printed" ? "it has no rows" : run.message.replace(/\.$/, "")}`,
      mend: "Mend its code or its `plot`, and try it with `gatebook replay` on this record.",
    });
    return;
  }
  const { xLabel, yLabel, referenceLines = [] } = field.plot;
  if (
    [xLabel, yLabel, ...referenceLines.map(({ label }) => label)].some((label) => /\$.+\$|\\[a-z]/i.test(label ?? ""))
  ) {
    const mend = "Type the signs themselves, as in 10³⁹ erg s⁻¹. A caption may hold formulas.";
    context.warn(`${pointer}/plot`, { rule: "tex-in-label", message: "a label is drawn as it is typed", mend });
  }
  context.record({ type: "figure", idea: idea.id, figure: { ...field, rows: snapshotPath(snapshot) } });
}

export function plotProblem(plot: Plot): Problem | undefined {
  const message = plotFault(plot);
  const mend = "Write it as `plot: { mark: line, x: exposure, y: power }`. A histogram counts its `x`.";
  return message ? { rule: "bad-figure", message, mend } : undefined;
}

function plotFault(plot: Plot): string | undefined {
  const { mark, y, error, low, high, xLog, yLog, referenceLines = [] } = plot;
  const unfit = NOT_FOR[mark].filter((field) => plot[field]);
  if (unfit.length) return `the mark \`${mark}\` takes no ${listed(unfit, "or")}`;
  if (!y && mark !== "histogram") return `the mark \`${mark}\` needs y`;
  if (Boolean(low) !== Boolean(high) || (error && low)) return "error bars take `error`, or both `low` and `high`";
  for (const line of referenceLines) {
    if ((line.x === undefined) === (line.y === undefined)) return "a reference line has either an x or a y";
    if (line.x !== undefined && mark === "bars") return "among bars, a reference line can have only a y";
    if ((xLog && (line.x ?? 1) <= 0) || (yLog && (line.y ?? 1) <= 0))
      return "a reference line on a log axis must be above 0";
  }
  return undefined;
}

export function figureOf({ figures }: Idea, name: string): Figure | undefined {
  return figures?.find((figure) => figure.name === name);
}

export function figureLacks(state: ConveyorState, idea: Idea): string[] {
  const names = (idea.figures ?? []).map(({ name }) => name);
  const existing = names.length ? `these exist: ${listed(names)}` : "no shift has given any `figures`";
  return (idea.draft?.figures ?? []).flatMap((name) => {
    const figure = figureOf(idea, name);
    if (!figure) return `there is no figure:${name} (${existing})`;
    return state.files.get(figure.rows)?.redacted ? `the rows of figure:${name} have been redacted` : [];
  });
}

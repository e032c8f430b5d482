// A draft's figures for a reader: their drawings, and where each came from.
import { figureOf } from "../conveyor/figures.ts";
import { originOf } from "../conveyor/origin.ts";
import type { Figure, Idea } from "../conveyor/state.ts";
import { rowsIn } from "../core/figure-rows.ts";
import { inputsOf } from "../core/inputs.ts";
import { labelOf } from "../core/people.ts";
import { listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { sha256Hex } from "../log/digest.ts";
import { figureNamed } from "../records/markdown/numbering.ts";
import { readMarkdown } from "../records/markdown/read.ts";
import { nodesUnder } from "../records/markdown/walk.ts";
import { drawFigure } from "./plot/draw.ts";

export interface ShownPicture {
  /** "Figure 2", or "A picture" for one with no number. */
  name: string;
  target: string;
  /** Absent for a picture that was not replayed. */
  figure?: Figure;
}

/** The SVG at the address `figure:name`, if its rows are at hand as they landed. */
export function drawingAt(
  state: State,
  idea: Idea,
  target: string,
  read: (path: string) => Uint8Array | undefined,
): string | undefined {
  const figure = figureOf(idea, figureNamed(target) ?? "");
  const file = figure && state.files.get(figure.rows);
  const bytes = file && !file.redacted ? read(figure.rows) : undefined;
  if (!figure || !bytes || sha256Hex(bytes) !== file?.sha256) return undefined;
  const rows = rowsIn(new TextDecoder().decode(bytes), figure.plot);
  return typeof rows === "string" ? undefined : drawFigure(rows, figure.plot);
}

export function picturesIn(idea: Idea, draft: string): ShownPicture[] {
  return nodesUnder(readMarkdown(draft).tree)
    .filter((node) => node.type === "image")
    .map(({ url, part }) => ({
      name: part ? `Figure ${part.number}` : "A picture",
      target: url,
      figure: figureOf(idea, figureNamed(url) ?? ""),
    }));
}

/** Plain text. */
export function pictureInWords(state: State, { name, target, figure }: ShownPicture): string {
  if (!figure) return `${name} (${target}) ${figureNamed(target) === undefined ? "is not replayed" : "does not exist"}`;
  const inputs = inputsOf(figure).map(
    (input) => `${input.name}${originOf(state, input) === "agent" ? " (which an agent made)" : ""}`,
  );
  const { id, by } = figure.shift;
  return `${name} is replayed from ${figure.code} on ${listed(inputs) || "no data"}, in ${id}${by ? ` by ${labelOf(by)}` : ""}`;
}

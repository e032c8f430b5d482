// A figure's dashed lines, and where their labels go.
import type { Plot } from "../../core/generated/types.ts";
import type { Box, Frame } from "./marks.ts";
import { path, text, widthOf } from "./svg.ts";

export type ReferenceLine = NonNullable<Plot["referenceLines"]>[number];

/** A label never covers a bar, and covers as few points as it can. */
interface Obstacles {
  bars: Box[];
  points: [number, number][];
}

export const DASHED = { stroke: "#555", "stroke-width": 0.9, "stroke-dasharray": "4 3" };
const LABEL_SIZE = 10;
/** How far along its line a label may be, in the order of preference. */
const STOPS = [0, 1, 0.1, 0.9, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6, 0.5];

export function referenceLine({ x, y = 0, label = "" }: ReferenceLine, frame: Frame, box: Box, place?: Box): string {
  const ends =
    x === undefined
      ? [box.left, box.right].map((end) => [end, frame.y(y)])
      : [box.top, box.bottom].map((end) => [frame.x(x), end]);
  if (!place) return path(ends, DASHED);
  // The label is drawn twice, first as a white edge that keeps it readable over the data.
  const edge = { stroke: "#fff", "stroke-width": 3, "stroke-linejoin": "round" };
  const labels = [edge, {}].map((more) =>
    text(label, (place.left + place.right) / 2, place.bottom, "middle", { "font-size": LABEL_SIZE, ...more }),
  );
  return path(ends, DASHED) + labels.join("");
}

/** Leaves out a line whose label has no place in the frame that is clear of the bars and of the earlier labels. */
export function labelPlaces(
  lines: ReferenceLine[],
  frame: Frame,
  box: Box,
  { bars, points }: Obstacles,
): Map<ReferenceLine, Box> {
  const pointsNear = ({ left, right, top, bottom }: Box): number =>
    points.filter(([x, y]) => x > left - 4 && x < right + 4 && y > top - 4 && y < bottom + 4).length;
  const places = new Map<ReferenceLine, Box>();
  for (const line of lines) {
    const taken = [...bars, ...places.values()];
    const [clearest] = placesBeside(line, frame, box)
      .filter((place) => isInside(place, box) && !taken.some((other) => touches(place, other)))
      .sort((a, b) => pointsNear(a) - pointsNear(b));
    if (clearest) places.set(line, clearest);
  }
  return places;
}

function placesBeside({ x, y = 0, label = "" }: ReferenceLine, frame: Frame, box: Box): Box[] {
  const width = widthOf(label, LABEL_SIZE);
  const along = (from: number, to: number): number[] => STOPS.map((share) => from + share * (to - from));
  const at = (left: number, bottom: number): Box => ({ left, right: left + width, top: bottom - 9, bottom });
  return x === undefined
    ? along(box.right - 5 - width, box.left + 5).flatMap((left) => [
        at(left, frame.y(y) - 4),
        at(left, frame.y(y) + 12),
      ])
    : along(box.top + 13, box.bottom - 5).flatMap((bottom) => [
        at(frame.x(x) + 5, bottom),
        at(frame.x(x) - 5 - width, bottom),
      ]);
}

function isInside({ left, right, top, bottom }: Box, box: Box): boolean {
  return left >= box.left && right <= box.right && top >= box.top && bottom <= box.bottom;
}

/** With a margin for a label's white edge and for the letters that hang below its baseline. */
function touches(a: Box, b: Box): boolean {
  return a.left < b.right + 2 && b.left < a.right + 2 && a.top < b.bottom + 2 && b.top < a.bottom + 2;
}

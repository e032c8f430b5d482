// Distances that need trigonometry, whose last digits differ between JavaScript engines. Each is rounded and
// measured once into the log, under a key from which anyone can measure it again.
import type { Color } from "culori";
import { canonicalJson } from "../log/canonical-json.ts";
import { culori } from "./libraries.ts";

/** Longitude and latitude, in degrees. */
type Point = [number, number];

export type Span = ["ciede2000", string, string] | ["arcsec", Point, Point];
export type MeasureDistance = (span: Span) => number;

export function colourDifference(a: Color | string, b: Color | string): number {
  return culori().differenceCiede2000()(a, b);
}

export function distanceOf(span: Span): number {
  return Number(
    (span[0] === "arcsec" ? arcsecBetween(span[1], span[2]) : colourDifference(span[1], span[2])).toFixed(6),
  );
}

/** Gives the distance that the log holds, and measures it if there is none. */
export function distanceMeasurer(record: { observeNumber(key: string, take: () => number): number }): MeasureDistance {
  return (span) => record.observeNumber(canonicalJson(span), () => distanceOf(span));
}

/** Vincenty's form, which is accurate at every separation. */
function arcsecBetween([lon1, lat1]: Point, [lon2, lat2]: Point): number {
  const { sin, cos, atan2, hypot, PI } = Math;
  const [a, b, across] = [(lat1 * PI) / 180, (lat2 * PI) / 180, ((lon2 - lon1) * PI) / 180];
  const y = hypot(cos(b) * sin(across), cos(a) * sin(b) - sin(a) * cos(b) * cos(across));
  return (atan2(y, sin(a) * sin(b) + cos(a) * cos(b) * cos(across)) * 648000) / PI;
}

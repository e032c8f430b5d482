// Positions on the sky and on the Earth, in decimal degrees or sexagesimal, as people type them.
import type { Json } from "../core/json.ts";
import { misreading, textOf } from "./misreading.ts";

export type Sky = { ra: number; dec: number };
export type Geo = { lat: number; lon: number };

const SKY_MEND = 'Write "14:03:12.5 +54:20:56", or decimal degrees as "210.802 +54.349".';
const GEO_MEND = 'Write the latitude and then the longitude, as "48.8584, 2.2945" or "48°51\'30″N 2°17\'40″E".';

interface Angle {
  size: number;
  fields: number;
  unit: "hours" | "degrees" | undefined;
  compass: string | undefined;
}

export function readSky(given: Json): Sky {
  const [ra, dec] = anglesIn(given, [/^ra/i, /^de/i], SKY_MEND);
  // Sexagesimal right ascension is in hours unless it is marked otherwise.
  const inHours = ra.unit === "hours" || (ra.fields > 1 && !ra.unit);
  if (!ra.unit && ra.fields === 1 && dec.fields > 1) {
    throw misreading({ code: "ambiguous-ra" }, SKY_MEND, "ambiguous-fact");
  }
  const degrees = inHours ? ra.size * 15 : ra.size;
  if (
    degrees < 0 ||
    degrees > 360 ||
    Math.abs(dec.size) > 90 ||
    dec.unit === "hours" ||
    ra.compass ||
    /[EW]/.test(dec.compass ?? "")
  )
    throw misreading({ code: "off-the-sky" }, SKY_MEND);
  return { ra: rounded(degrees) % 360, dec: rounded(dec.size) };
}

export function readGeo(given: Json): Geo {
  const [first, second] = anglesIn(given, [/^lat/i, /^(lon|lng)/i], GEO_MEND);
  const [lat, lon] = /[EW]/.test(first.compass ?? "") ? [second, first] : [first, second];
  const crossed = /[EW]/.test(lat.compass ?? "") || /[NS]/.test(lon.compass ?? "");
  if (crossed || Math.abs(lat.size) > 90 || Math.abs(lon.size) > 180 || [lat.unit, lon.unit].includes("hours"))
    throw misreading({ code: "off-the-earth" }, GEO_MEND);
  return { lat: rounded(lat.size), lon: lon.size === -180 ? 180 : rounded(lon.size) };
}

function anglesIn(given: Json, names: [RegExp, RegExp], mend: string): [Angle, Angle] {
  const parts = typeof given === "object" && given ? given : partsOf(textOf(given));
  const named = (name: RegExp): Json | undefined => Object.entries(parts).find(([key]) => name.test(key))?.[1];
  const halves = Array.isArray(parts) ? parts : names.map(named);
  const [first, second] = halves.map((half) => angleOf(textOf(half)));
  if (halves.length === 2 && first && second) return [first, second];
  throw misreading({ code: "not-a-position" }, mend, "ambiguous-fact");
}

const LONGEST = 100;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:e-\d+)?/g;

const LABEL = /\b(ra|dec|lat|latitude|lon|long|longitude|lng)\b\s*[=:]?/i;

/** The two angles by their labels, in whichever order, if they have any. */
function partsOf(typed: string): string[] | Record<string, string> {
  if (typed.length > LONGEST) return [];
  const text = typed
    .replace(/[()[\]]/g, " ")
    .replace(/[−–]/g, "-")
    .trim();
  const [before, one = "", first = "", other = "", second = "", ...more] = text.split(LABEL);
  if (!one) return halvesOf(text);
  return before || more.length ? [] : { [one]: first.replace(/[,;]\s*$/, ""), [other]: second };
}

/** Parts the two angles at a comma, at a sign, or else after half of the numbers. */
function halvesOf(text: string): string[] {
  if (/[,;]/.test(text)) return text.split(/[,;]/);
  const signed = text.split(/(?<!\de)(?=[-+])/);
  if (signed.length === 2) return signed;
  const numbers = [...text.matchAll(NUMBER)];
  const middle = numbers[numbers.length / 2]?.index;
  if (middle === undefined) return [];
  const cut = /^[NSEW]/.test(text) ? text.slice(0, middle).search(/[NSEW]\s*$/) : middle;
  return [text.slice(0, cut), text.slice(cut)];
}

const ANGLE = /^([NSEW])?\s*([-+])?\s*([\d.].*?)\s*([NSEW])?$/;

function angleOf(typed: string): Angle | undefined {
  const text = typed
    .replace(/[−–]/g, "-")
    .replace(/[ʰᵐˢ]/g, (mark) => mark.normalize("NFKC"))
    .trim();
  if (text.length > LONGEST) return undefined;
  // After an `M` for minutes, an `S` is for seconds. Without one, a last small letter is a point of the compass.
  const cased = /\d\s*m/i.test(text)
    ? text.replace(/^.*\dM.*S$/, (all) => all.toLowerCase())
    : text.replace(/[nsew]$/, (letter) => letter.toUpperCase());
  const [, before, sign, body = "", after] = ANGLE.exec(cased) ?? [];
  const fields = (body.match(NUMBER) ?? []).map(Number);
  const [, mark = "", ...marks] = body.split(NUMBER).map((each) => each.trim().toLowerCase());
  const compass = before ?? after;
  const [whole, minutes = 0, seconds = 0] = fields;
  const marked =
    /^(:|h|d|deg|degrees|°|º)?$/.test(mark) && marks.every((each) => /^(:|m|s|['′’]{1,2}|["″”])?$/.test(each));
  const counted = fields.length <= 3 && fields.slice(0, -1).every(Number.isInteger) && minutes < 60 && seconds < 60;
  if (whole === undefined || !marked || !counted || (compass && sign) || (before && after)) return undefined;
  // The sign belongs to the whole angle: -00:30 is south.
  const size = (sign === "-" || compass === "S" || compass === "W" ? -1 : 1) * (whole + minutes / 60 + seconds / 3600);
  const unit = mark === "h" ? "hours" : /^[d°º]/.test(mark) ? "degrees" : undefined;
  return { size, fields: fields.length, unit, compass };
}

/** A billionth of a degree is 4 microarcseconds, or a tenth of a millimetre. */
function rounded(degrees: number): number {
  return Number(degrees.toFixed(9)) + 0;
}

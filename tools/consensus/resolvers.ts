// One resolver for each type of fact: its canonical form, and when two values agree.
import type { Color } from "culori";
import { DEFAULT_TOLERANCE, inNormalForm, numbersAgree, sameValue } from "../core/facts.ts";
import type { FactSpec } from "../core/generated/types.ts";
import type { Json } from "../core/json.ts";
import { readTime } from "../records/time.ts";
import type { MeasureDistance } from "./distances.ts";
import { culori } from "./libraries.ts";
import { misreading, textOf, tidy } from "./misreading.ts";
import { type Geo, readGeo, readSky, type Sky } from "./position.ts";
import { type FreeQuantity, readNumber, readQuantity, type Scales } from "./quantity.ts";
import type { Comparison } from "./state.ts";

export interface Resolver<Value extends Json = Json> {
  /** Throws when the value cannot be read. Its own result must come back unchanged. */
  canonical(given: Json, spec: FactSpec, scales: Scales): Value;
  /** Must not depend on which value comes first. */
  compare(a: Value, b: Value, spec: FactSpec, measureDistance: MeasureDistance): Comparison;
}

export type Resolvers = ReadonlyMap<string, Resolver>;

const COLOUR_LIMIT = 10;
/** On a sphere of the Earth's mean radius, 6,371,008.8 m. */
const METRES_PER_ARCSEC = (6_371_008.8 * Math.PI) / 648_000;

function within(distance: number, limit: number, unit: string): Comparison {
  return { agree: distance <= limit, gap: { distance, limit, unit } };
}

function compareNumbers(a: number, b: number, { tolerance = DEFAULT_TOLERANCE }: FactSpec): Comparison {
  const larger = Math.max(Math.abs(a), Math.abs(b));
  const share = a === b ? 0 : Math.abs(a / larger - b / larger);
  const gap = { distance: tidy(share * 100, 9), limit: tidy(tolerance * 100), unit: "%" };
  return { agree: numbersAgree(a, b, tolerance), gap };
}

const exactly = (a: Json, b: Json): Comparison => ({ agree: sameValue(a, b) });

const quantity: Resolver<number | FreeQuantity> = {
  canonical: (given, { unit }, scales) => readQuantity(given, unit, scales),
  compare(a, b, spec) {
    if (typeof a === "number" || typeof b === "number") return compareNumbers(Number(a), Number(b), spec);
    return a.base === b.base ? compareNumbers(a.si, b.si, spec) : { agree: false };
  },
};

const boolean: Resolver = {
  canonical(given) {
    if (/^(true|yes|false|no)$/i.test(textOf(given))) return /^[ty]/i.test(textOf(given));
    throw misreading({ code: "not-a-boolean" }, "Write `true` or `false`.");
  },
  compare: exactly,
};

const time: Resolver<string> = {
  canonical(given) {
    const read = readTime(textOf(given));
    if ("time" in read) return read.time;
    throw misreading(
      read.why,
      "Write it as 2026-07-26T08:47:00Z.",
      read.why.code === "ambiguous-date" ? "ambiguous-fact" : undefined,
    );
  },
  compare: (a, b, { seconds = 0 }) => within(Math.abs(Date.parse(a) - Date.parse(b)) / 1000, seconds, "s"),
};

/** culori throws on some malformed text, and would take a bare `123` or `bad` for hex. */
function colourIn(text: string): Color | undefined {
  const typed = text.trim().toLowerCase();
  try {
    return typed.length < 200 && !/^[\da-f]{3,4}$/.test(typed) ? culori().parse(typed) : undefined;
  } catch {
    return undefined;
  }
}

const color: Resolver<string> = {
  canonical(given) {
    const { formatHex, formatHex8 } = culori();
    const colour = colourIn(textOf(given));
    if (!colour) throw misreading({ code: "not-a-colour" }, 'Write a name such as blue, or "#0000cc" in quotes.');
    return (colour.alpha ?? 1) < 1 ? formatHex8(colour) : formatHex(colour);
  },
  compare(a, b, _, measureDistance) {
    // CIEDE2000 knows nothing of opacity, and `transparent` is not black.
    if (a.slice(7) !== b.slice(7)) return { agree: false };
    const distance = measureDistance(["ciede2000", a, b]);
    return { ...within(distance, COLOUR_LIMIT, "CIEDE2000"), agree: distance < COLOUR_LIMIT };
  },
};

const sky: Resolver<Sky> = {
  canonical: readSky,
  compare: (a, b, { arcsec = 0 }, measureDistance) =>
    within(measureDistance(["arcsec", [a.ra, a.dec], [b.ra, b.dec]]), arcsec, "arcsec"),
};

const geo: Resolver<Geo> = {
  canonical: readGeo,
  compare: (a, b, { metres = 0 }, measureDistance) =>
    within(tidy(measureDistance(["arcsec", [a.lon, a.lat], [b.lon, b.lat]]) * METRES_PER_ARCSEC, 9), metres, "m"),
};

const asGiven: Resolver = { canonical: inNormalForm, compare: exactly };

/** A record gives every scalar as text. With no type to go by, what JSON would spell so is a number or a boolean. */
const any: Resolver = {
  canonical(given) {
    if (given === "true" || given === "false") return given === "true";
    const numeric = typeof given === "string" && /^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d\d?)?$/i.test(given);
    return numeric ? Number(given) + 0 : inNormalForm(given);
  },
  compare: (a, b, spec) =>
    typeof a === "number" && typeof b === "number" ? compareNumbers(a, b, spec) : exactly(a, b),
};

export const RESOLVERS: Resolvers = new Map(
  Object.entries<Resolver>({
    number: { canonical: readNumber, compare: compareNumbers },
    integer: { canonical: readNumber, compare: exactly },
    quantity,
    boolean,
    time,
    color,
    sky,
    geo,
    any,
    string: asGiven,
    array: asGiven,
    object: asGiven,
  }),
);

export function resolverOf(resolvers: Resolvers, type: string): Resolver {
  return resolvers.get(type) ?? asGiven;
}

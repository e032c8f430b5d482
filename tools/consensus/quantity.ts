// Numbers and quantities as people type them. The units themselves are in units.ts, which is slow to load.
import { isObject, type Json } from "../core/json.ts";
import { misreading, textOf, tidy } from "./misreading.ts";
import type { Scale } from "./state.ts";

/** Gives a unit's scale, or throws a `misreading`. */
export type Scales = (unit: string) => Scale;

/** A quantity whose schema names no unit keeps its own, beside its size in base units. */
export type FreeQuantity = { value: number; unit: string; si: number; base: string };

const LEADING = /^([-+]?(?:\d+\.?\d*|\.\d+))(?:(?:e|\s*[x×*]\s*10\^)([-+]?\d+))?\s*(.*)$/is;

export function splitQuantity(given: Json): { value: number; unit: string } {
  if (typeof given === "number") return { value: given, unit: "" };
  const text = isObject(given) ? `${textOf(given.value)} ${textOf(given.unit)}` : textOf(given);
  const [, digits, exponent = "0", unit = ""] = LEADING.exec(inPlainSigns(text.trim())) ?? [];
  const value = Number(`${digits}e${exponent}`);
  if (!Number.isFinite(value) || (value === 0 && /[1-9]/.test(digits ?? "")))
    throw misreading({ code: "not-a-number" }, "Write one number, such as 6.4 or 1.2e39.");
  if (/^[,.']?\s*\d|^(±|\+\/?-|[-–]\s*\d|to\s)/.test(unit)) {
    const mend = "Write one number, with a point for decimals and no separator, range or error.";
    throw misreading({ code: "ambiguous-number" }, mend, "ambiguous-fact");
  }
  return { value: value + 0, unit };
}

/** `10³⁹` must become `10^39` before NFKC, which would make it 1039. */
function inPlainSigns(text: string): string {
  return text.replace(/[⁻⁺⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize("NFKC")}`).replaceAll("−", "-");
}

export function readNumber(given: Json): number {
  const { value, unit } = splitQuantity(given);
  if (unit) throw misreading({ code: "not-a-plain-number" }, "Write the number alone.");
  return value;
}

/** A bare number is in the schema's unit. */
export function readQuantity(given: Json, wanted: string | undefined, scales: Scales): number | FreeQuantity {
  const { value, unit } = splitQuantity(given);
  if (wanted === undefined) {
    const { factor, offset, base } = unit ? scales(unit) : { factor: 1, offset: 0, base: "" };
    return { value, unit, si: finite(value * factor + offset), base };
  }
  if (!unit || unit === wanted) return value;
  const [from, to] = [scales(unit), scales(wanted)];
  if (from.base === to.base) return rescaled(value, from, to);
  const mend = `Give it in ${wanted}, or in another unit of the same kind.`;
  throw misreading({ code: "incompatible-unit", unit, wanted }, mend, "incompatible-unit");
}

export function rescaled(value: number, from: Scale, to: Scale): number {
  return finite(value * (from.factor / to.factor) + (from.offset - to.offset) / to.factor);
}

function finite(value: number): number {
  if (!Number.isFinite(tidy(value))) throw misreading({ code: "too-large" }, "Check its exponent and unit.");
  return tidy(value);
}

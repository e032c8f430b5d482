// How a quoted value is printed.
import type { Json } from "../../core/json.ts";

const USUAL_FIGURES = 3;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** `digits` × 10^`power`. A bare power of ten has no digits but its sign. */
function rounded(value: number, figures: number | undefined): { digits: string; power?: number } {
  if (value === 0 || (Number.isSafeInteger(value) && !figures)) return { digits: String(value) };
  const precision = figures ?? USUAL_FIGURES;
  // Zeros that rounding leaves are significant. A value such as 0.5 is given none that it never had.
  const isExact = !figures && Number(value.toPrecision(precision)) === Number(value.toPrecision(15));
  const scientific = value.toExponential(precision - 1);
  const [mantissa = "", exponent] = scientific.split("e");
  const power = Number(exponent);
  if (power >= -3 && power < 6) {
    const number = Number(scientific);
    return { digits: isExact ? String(number) : number.toFixed(Math.max(0, precision - 1 - power)) };
  }
  const digits = isExact ? String(Number(mantissa)) : mantissa;
  return { digits: digits.replace(/^(-?)1$/, "$1"), power };
}

export function valueAsText(value: Json, figures?: number): string {
  if (Array.isArray(value)) return value.map((item) => valueAsText(item, figures)).join(", ");
  if (typeof value !== "number") return typeof value === "string" ? value : JSON.stringify(value);
  const { digits, power } = rounded(value, figures);
  const signed = digits.replace("-", "−");
  if (power === undefined) return signed;
  return `${signed}${/\d/.test(digits) ? "\u00a0×\u00a0" : ""}10${toSuperscripts(String(power))}`;
}

/** One group, so that it can be a command's argument. `isBase` says that a power follows it. */
export function valueAsTeX(value: Json, figures: number | undefined, isBase: boolean): string {
  if (typeof value !== "number") {
    const words = valueAsText(value, figures).replace(/[\\^~\s]+/g, " ");
    return `{\\text{${words.replace(/[{}$%&#_]/g, "\\$&")}}}`;
  }
  const { digits, power } = rounded(value, figures);
  const tex = power === undefined ? digits : `${digits}${/\d/.test(digits) ? " \\times " : ""}10^{${power}}`;
  return isBase && (power !== undefined || value < 0) ? `{(${tex})}` : `{${tex}}`;
}

export function toSuperscripts(power: string): string {
  return [...power.replace("+", "")].map((sign) => SUPERSCRIPTS[Number(sign)] ?? "⁻").join("");
}

export function fromSuperscripts(raised: string): string {
  return [...raised].map((sign) => ({ "⁻": "−", "⁺": "+" })[sign] ?? SUPERSCRIPTS.indexOf(sign)).join("");
}

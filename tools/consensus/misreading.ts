import { GatebookError, hasCode } from "../core/diagnostic.ts";
import type { Json } from "../core/json.ts";
import { inWords, type Message } from "../core/messages.ts";
import { shortened } from "../core/wording.ts";

const CODES = ["bad-fact", "ambiguous-fact", "unknown-unit", "incompatible-unit"] as const;

/** The error for a value that cannot be put in canonical form. Its message is a clause that follows the value. */
export function misreading(why: Message, mend: string, rule: (typeof CODES)[number] = "bad-fact"): GatebookError {
  return new GatebookError({ rule, message: inWords(why), mend }, 1, { cause: why });
}

export function isMisreading(error: unknown): error is GatebookError & { cause: Message } {
  return hasCode(error, ...CODES);
}

export function quoted(value: Json): string {
  return shortened(JSON.stringify(value), 80);
}

/** A list or a mapping has no text, and `String` would throw on one with a key named `toString`. */
export function textOf(value: Json | undefined): string {
  return typeof value === "object" || value === undefined ? "" : String(value);
}

/** Rounds away the last digits, which are floating-point error. */
export function tidy(value: number, digits = 14): number {
  return Number(value.toPrecision(digits));
}

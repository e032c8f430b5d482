import type { Json } from "../core/json.ts";
import { shortened } from "../core/wording.ts";

/** A value that cannot be put in canonical form. The message is a clause that follows the value. */
export class Misreading extends Error {
  constructor(
    message: string,
    readonly mend: string,
    readonly rule = "bad-fact",
  ) {
    super(message);
  }
}

export function quoted(value: Json): string {
  return shortened(JSON.stringify(value), 80);
}

/** A list or a mapping has no text, and `String` would throw on one with a key named `toString`. */
export function textOf(value: Json | undefined): string {
  return typeof value === "object" || value === undefined ? "" : String(value);
}

/** Without the last digits, which arithmetic on doubles makes up. */
export function tidy(value: number, digits = 14): number {
  return Number(value.toPrecision(digits));
}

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

/** Without the last digits, which arithmetic on doubles makes up. */
export function tidy(value: number, digits = 14): number {
  return Number(value.toPrecision(digits)) + 0;
}

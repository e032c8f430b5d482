import { VALIDATORS } from "./generated/validators.ts";

/** Why a parsed line of the log does not fit `entry.schema.json`, or undefined when it does. */
export function logLineFault(value: unknown): string | undefined {
  if (VALIDATORS.entry(value)) return undefined;
  const [error] = VALIDATORS.entry.errors ?? [];
  const extra = error?.params.additionalProperty;
  return `${error?.instancePath || "the entry"} ${error?.message}${extra ? ` (${JSON.stringify(extra)})` : ""}`;
}

import type { Diagnostic } from "../core/diagnostic.ts";
import type { Limits, Policy } from "../core/generated/types.ts";
import { type Locate, readYaml } from "./yaml.ts";

export { readYaml };

/** Reads `ledger.yaml`, with its defaults filled in and without the user's own `x-` keys. */
export function readPolicy(
  file: string,
  bytes: Uint8Array,
  limits: Limits,
): { policy?: Policy; diagnostics: Diagnostic[]; locate: Locate } {
  const { data, ...rest } = readYaml<Policy>("policy", file, bytes, limits);
  if (!data) return rest;
  const policy = Object.fromEntries(Object.entries(data).filter(([key]) => !key.startsWith("x-")));
  return { policy: policy as Policy, ...rest };
}

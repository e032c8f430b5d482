import type { Diagnostic } from "../core/diagnostic.ts";
import type { Limits, Policy } from "../core/generated/types.ts";
import { NEWEST_RULES, type RuleSet } from "../core/rule-sets.ts";
import { type Locate, readYaml } from "./yaml.ts";

export { readYaml };

/** Reads `ledger.yaml`, with the rule set's defaults filled in and without the user's own `x-` keys. */
export function readPolicy(
  file: string,
  bytes: Uint8Array,
  limits: Limits,
  rules: RuleSet = NEWEST_RULES,
): { policy?: Policy; diagnostics: Diagnostic[]; locate: Locate } {
  const { data, ...rest } = readYaml<Policy>("policy", file, bytes, limits, rules.defaults);
  if (!data) return rest;
  const policy = Object.fromEntries(Object.entries(data).filter(([key]) => !key.startsWith("x-")));
  return { policy: policy as Policy, ...rest };
}

// What the schema cannot say about the `consensus` section of `ledger.yaml`.
import type { ConsensusPolicy } from "../core/generated/types.ts";
import type { Fault } from "./canonical.ts";
import { mappingFault } from "./mappings.ts";
import type { ConsensusState } from "./state.ts";
import { switchFault } from "./switching.ts";

export function policyFaults(state: ConsensusState, policy: ConsensusPolicy): Fault[] {
  const faults: Fault[] = [];
  const add = (field: string, rule: string, message: string | undefined | false, mend: string): void => {
    if (message) faults.push({ pointer: `/consensus/${field}`, rule, message, mend });
  };
  for (const [index, mapping] of policy.mappings.entries())
    add(
      `mappings/${index}`,
      "bad-mapping",
      mappingFault(state, mapping),
      "Pair facts of one type, from two schemas in ledger/facts/.",
    );
  const [first, second] = policy.embedders.map(({ model }) => model);
  add(
    "embedders",
    "duplicate-name",
    second !== undefined && first === second && `two embedders are ${first}`,
    "Take one out.",
  );
  const stray = first !== undefined && ![undefined, first, second].includes(policy.groupBy);
  add(
    "groupBy",
    "unknown-embedder",
    stray && `no embedder is ${policy.groupBy}`,
    "Name the `model` of one of the `embedders`.",
  );
  add(
    policy.groupBy ? "groupBy" : "embedders",
    "embeddings-differ",
    switchFault(state, policy),
    "Keep both embedders while more signals land, and see `gatebook embeddings compare`.",
  );
  return faults;
}

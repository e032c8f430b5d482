import { policyFaults } from "../consensus/policy.ts";
import { checkAddress } from "../core/named-inputs.ts";
import type { LedgerContext, PolicyChange } from "./changes.ts";
import { checkPlanningPolicy } from "./planning-policy.ts";

export function demandOwner(deed: string, context: LedgerContext): void {
  if (context.standing.owner) return;
  context.refuse("", {
    rule: "write-set",
    message: `only an owner may ${deed}`,
    mend: "Undo this change. An owner can make it in their working tree, or reduce this ref with `--as-owner`.",
  });
}

/** Policy is decided last, so a submission is judged by the policy that it found. */
export function decidePolicy({ data: policy }: PolicyChange, context: LedgerContext): void {
  const { owners, gates } = policy;
  demandOwner("change policy", context);
  checkPlanningPolicy(policy, context);
  for (const { pointer, ...problem } of policyFaults(context.state, policy.consensus)) context.refuse(pointer, problem);
  for (const [index, handle] of owners.entries()) {
    if (context.state.people.get(handle)) continue;
    const mend = `Add ledger/people/${handle}.md, or correct the handle.`;
    context.refuse(`/owners/${index}`, { rule: "unknown-agent", message: `there is no person ${handle}`, mend });
  }
  for (const [index, { url }] of (policy.catalogues ?? []).entries()) {
    if (url) checkAddress(url, policy, (problem) => context.refuse(`/catalogues/${index}/url`, problem));
  }
  for (const [index, { name }] of gates.entries()) {
    if (gates.findIndex((gate) => gate.name === name) === index) continue;
    context.refuse(`/gates/${index}`, {
      rule: "duplicate-name",
      message: `two gates are called ${name}`,
      mend: "Take one out.",
    });
  }
}

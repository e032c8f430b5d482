import { policyFaults } from "../consensus/policy.ts";
import type { LedgerHearing, PolicyChange } from "./changes.ts";
import { checkPlanningPolicy } from "./planning-policy.ts";

export function demandOwner(deed: string, hearing: LedgerHearing): void {
  if (hearing.standing.owner) return;
  hearing.refuse("", {
    rule: "write-set",
    message: `only an owner may ${deed}`,
    mend: "Undo this change. An owner can make it in their working tree, or reduce this ref with `--as-owner`.",
  });
}

/** Policy is heard last, so a submission is judged by the policy that it found. */
export function hearPolicy({ data: policy }: PolicyChange, hearing: LedgerHearing): void {
  const { owners, gates } = policy;
  demandOwner("change policy", hearing);
  checkPlanningPolicy(policy, hearing);
  for (const { pointer, ...problem } of policyFaults(hearing.state, policy.consensus)) hearing.refuse(pointer, problem);
  for (const [index, handle] of owners.entries()) {
    if (hearing.state.people.get(handle)) continue;
    const mend = `Add ledger/people/${handle}.md, or correct the handle.`;
    hearing.refuse(`/owners/${index}`, { rule: "unknown-agent", message: `there is no person ${handle}`, mend });
  }
  for (const [index, { name }] of gates.entries()) {
    if (gates.findIndex((gate) => gate.name === name) === index) continue;
    hearing.refuse(`/gates/${index}`, {
      rule: "duplicate-name",
      message: `two gates are called ${name}`,
      mend: "Take one out.",
    });
  }
}

import { settleReadiness } from "../conveyor/readiness.ts";
import type { LedgerHearing } from "./changes.ts";
import type { Transaction } from "./transaction.ts";

/** What follows from a transaction's records, though none of them asked for it. */
export function drawConsequences(tx: Transaction): void {
  const policyChanged = tx.entries.some(({ kind }) => kind === "policy");
  const subjects = policyChanged
    ? tx.state.ideas.values().map(({ id }) => id)
    : tx.entries.map(({ subject }) => subject);
  for (const subject of new Set(subjects)) {
    const idea = tx.state.ideas.get(subject);
    if (idea) enterConsequence(tx, subject, (hearing) => settleReadiness(idea, hearing));
  }
}

function enterConsequence(tx: Transaction, subject: string, rule: (hearing: LedgerHearing) => void): void {
  tx.enter({ kind: "consequence", id: null, subject, data: {}, measured: {}, files: {} }, null, rule);
}

import { FORMAT } from "../core/entry.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { FIRST_RULES, type RuleSet } from "../core/rule-sets.ts";
import type { Keys } from "../core/state.ts";
import type { LedgerEntry } from "./changes.ts";

/** Entry 0, which fixes the origin, the first keys and the first rules. */
export function genesisEntry({ origin, key, ballotKey }: Keys, now: string, rules: RuleSet = FIRST_RULES): LedgerEntry {
  const place = { seq: 0, tx: 0, at: now, id: null, subject: LEDGER_SUBJECT, prev: null, by: null };
  const data = { format: FORMAT, origin, key, ballotKey, ...(rules !== FIRST_RULES && { rules: rules.number }) };
  return { ...place, kind: "genesis", data, measured: {}, files: {}, effects: [] };
}

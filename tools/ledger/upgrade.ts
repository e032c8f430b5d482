// An owner moves the ledger to newer rules. The transaction itself is decided by the old ones, and what the move does
// to each idea follows in conveyor/settle.ts.
import type { UpgradeRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { type FiledKind, speaksAsOwner } from "../core/rule-context.ts";
import { laterRules } from "../core/rule-sets.ts";
import { listed } from "../core/wording.ts";
import type { LedgerContext, UpgradeChange } from "./changes.ts";

export const upgradeKind: FiledKind<UpgradeRecord, UpgradeChange, LedgerContext> = {
  letter: "A",
  place: (_, id) => ({ subject: LEDGER_SUBJECT, path: `acts/${id}.md` }),
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  decide({ data }, context) {
    const refuse = (message: string, mend: string): void =>
      context.refuse("/rules", { rule: "bad-upgrade", message, mend });
    const later = laterRules(context.rules).map(({ number }) => number);
    if (!later.includes(data.rules)) {
      const mend = later.length
        ? `Give ${listed(later.map(String), "or")}.`
        : "It is on the newest rules that this release has.";
      refuse(`a ledger on rules ${context.rules.number} cannot move to rules ${data.rules}`, mend);
    } else if (context.submission.changes.length > 1) {
      refuse("an upgrade is a submission of its own", "Land the rest first, and then run `gatebook upgrade`.");
    } else if (speaksAsOwner(context)) context.record({ type: "rules", to: data.rules });
  },
};

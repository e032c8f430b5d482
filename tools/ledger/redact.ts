import type { RedactRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { type FiledKind, speaksAsOwner } from "../core/rule-context.ts";
import type { LedgerContext, RedactChange } from "./changes.ts";
import { placeOf } from "./write-set.ts";

export const redactKind: FiledKind<RedactRecord, RedactChange, LedgerContext> = {
  letter: "A",
  place: ({ file }, id) => ({ subject: LEDGER_SUBJECT, path: `acts/${id}.md`, removes: file }),
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  decide({ data: { file } }, context) {
    speaksAsOwner(context);
    const logged = context.state.files.get(file);
    const { kind } = placeOf(file);
    if (!logged || logged.redacted) {
      const message = logged ? `${file} is already redacted` : `the ledger has no file ${file}`;
      context.refuse("/file", { rule: "unknown-file", message, mend: "Give the path of a file under ledger/." });
    } else if (kind !== "evidence-file" && kind !== "forbidden") {
      const mend =
        "Edit the secret out instead. The log keeps only the old text's hash, so history can then be purged.";
      context.refuse("/file", { rule: "living-file", message: `${file} is a file that an owner can rewrite`, mend });
    }
  },
};

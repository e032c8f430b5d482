import { isObject, type Json } from "../core/json.ts";
import { listed } from "../core/wording.ts";
import type { LedgerEntry } from "../ledger/changes.ts";

/** What the signed log keeps of a file, and so what a redaction cannot remove. It names fields, and repeats no value. */
export function keptInWords(entries: readonly LedgerEntry[], path: string): string {
  const entry = entries.find(({ files }) => files[path]);
  if (!entry?.id)
    return "The signed log keeps the file's name, size and hash, and any values that anchors computed from it. Those cannot be removed.";
  const fields = [...new Set(fieldsOf(entry.data as Json, ""))].map((name) => `\`${name}\``);
  return `Entry ${entry.seq} of the signed log keeps these fields of ${entry.id}, which cannot be removed and may still be shown: ${listed(fields)}.`;
}

function fieldsOf(value: Json, name: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, name));
  if (!isObject(value)) return [name];
  return Object.entries(value).flatMap(([key, part]) => (name ? `${name}.${key}` : fieldsOf(part, key)));
}

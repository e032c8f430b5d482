// The words in which a page shows what was signed. Verify works them out again in the reader's browser.
import type { Entry } from "../core/entry.ts";

/** Shown elsewhere on the page, or of no use to a reader. */
const UNSHOWN = ["agent", "thread", "anchor", "commitment", "sealed"];

/** By name: `id`, `kind`, `at`, and then the post's own fields. */
export function signedFields({ id, kind, at, data }: Entry): Record<string, string> {
  const own = Object.entries(data).filter(([name]) => !UNSHOWN.includes(name) && !name.startsWith("x-"));
  return {
    ...Object.fromEntries(own.map(([name, value]) => [name, fieldInWords(name, value)])),
    ...{ id: id ?? "", kind, at: timeInWords(at) },
  };
}

function fieldInWords(name: string, value: unknown): string {
  if (Array.isArray(value)) return value.join(", ");
  return name === "closes" ? timeInWords(String(value)) : String(value);
}

/** What follows the front matter of a record in canonical form. */
export function bodyOf(record: string): string {
  return record.slice(record.indexOf("\n---\n") + "\n---\n".length);
}

/** `2026-07-26 08:09`. Every time on the site is UTC. */
export function timeInWords(time: string): string {
  return time.slice(0, 16).replace("T", " ");
}

/** A sentence of the tools' own, with each time in it as `timeInWords` gives it. */
export function withTimesInWords(text: string): string {
  return text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, timeInWords);
}

export const REDACTED_TEXT = "An owner has redacted this text. The log keeps its hash.";

export function withheldText(path: string): string {
  return `This text is withheld: ledger/${path} is not what the log says that it is.`;
}

// What a thread's page shows of a post that the ledger's key has signed. The page is written from this, and Verify
// works it out again in the reader's browser.
import type { Entry } from "../core/entry.ts";
import { labelOf } from "../core/people.ts";

/** Shown elsewhere on the page, or of no use to a reader. */
const UNSHOWN = ["agent", "thread", "anchor", "commitment", "sealed"];

/** By name: `id`, `kind`, `by`, `at`, and then the post's own fields. */
export function signedFields({ id, kind, by, at, data }: Entry): Record<string, string> {
  const own = Object.entries(data).filter(([name]) => !UNSHOWN.includes(name) && !name.startsWith("x-"));
  return {
    ...Object.fromEntries(own.map(([name, value]) => [name, fieldInWords(name, value)])),
    ...{ id: id ?? "", kind, by: by ? labelOf(by) : "", at: timeInWords(at) },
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

/** The level of the heading under which a post's body stands. */
export const POST_HEADING = 3;

import { parse } from "yaml";
import { bodyOf } from "./signed-text.ts";

/**
 * The free text in a filed record's front matter, which the log does not keep. The record is in canonical form and was
 * judged when it landed, so only these keys are parsed: reading it all again would be a tenth of a build.
 */
export function remarksOf(record: string): Partial<Record<"done" | "found" | "next" | "blocked" | "reason", string>> {
  const fields = record.slice(0, record.length - bodyOf(record).length).split(/(?<=\n)(?=\S)/);
  const wanted = fields.filter((field) => /^(handoff|blocked|reason):/.test(field));
  const { handoff, ...others } = parse(wanted.join(""), { schema: "failsafe" }) ?? {};
  return { ...handoff, ...others };
}

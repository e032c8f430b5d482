import { parse } from "yaml";

export type Remarks = Partial<Record<"done" | "found" | "next" | "blocked" | "reason" | "text", string>> & {
  asks?: string[];
  caveats?: string[];
  answers?: { request: string; how: string }[];
};

/**
 * The free text in a filed record's front matter, which the log does not keep. The record is in canonical form and was
 * judged when it landed, so only these keys are parsed: reading it all again would be a tenth of a build.
 */
export function remarksOf(record: string): Remarks {
  const fields = record.slice(0, record.indexOf("\n---\n") + 1).split(/(?<=\n)(?=\S)/);
  const wanted = fields.filter((field) => /^(handoff|blocked|reason|text|asks|caveats|answers):/.test(field));
  const { handoff, ...others } = parse(wanted.join(""), { schema: "failsafe" }) ?? {};
  return { ...handoff, ...others };
}

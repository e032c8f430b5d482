// What pandoc reads in plain text and GitHub does not: citations, superscripts and subscripts.
import type { PhrasingContent } from "mdast";
import { KEY } from "./citations.ts";
import type { Citation } from "./nodes.ts";
import { fromSuperscripts } from "./numbers.ts";

const ITEM = new RegExp(`^(.*?)(-?)${KEY}(.*)$`, "su");
const PARTS = new RegExp(
  String.raw`\[(?=[^[\]]{0,999}@)([^[\]]{1,999})\]|${KEY}|([⁻⁺]?[⁰¹²³⁴-⁹]+)|\^([-+−]?[\p{L}\p{N}.]{1,20}[-+]?)\^|~([\p{L}\p{N}]{1,20})~`,
  "gu",
);

export function inlinesOf(text: string): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  let from = 0;
  for (const match of text.matchAll(PARTS)) {
    const node = nodeOf(match);
    if (!node) continue;
    nodes.push({ type: "text", value: text.slice(from, match.index) }, node);
    from = match.index + match[0].length;
  }
  nodes.push({ type: "text", value: text.slice(from) });
  return nodes.filter((node) => node.type !== "text" || node.value);
}

function nodeOf([value, group, key, raised, above, below]: RegExpMatchArray): PhrasingContent | undefined {
  if (key) return { type: "citation", value, items: [{ key, prefix: "", suffix: "", mode: "in-text" }] };
  if (raised) return { type: "superscript", value: fromSuperscripts(raised) };
  if (above) return { type: "superscript", value: above };
  if (below) return { type: "subscript", value: below };
  const items = (group ?? "").split(";").map(itemOf);
  return items.every((item) => item !== undefined) ? { type: "citation", value, items } : undefined;
}

function itemOf(text: string): Citation["items"][number] | undefined {
  const [, prefix = "", minus, key, suffix = ""] = ITEM.exec(text) ?? [];
  return key ? { key, prefix: prefix.trim(), suffix, mode: minus ? "year-only" : "normal" } : undefined;
}

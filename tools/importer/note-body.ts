// The body of the idea that a note becomes.
import type { Json } from "../core/json.ts";
import { inCommonMarkdown } from "./dialects.ts";
import { type Linker, PICTURE } from "./links.ts";
import { asText, inWords, type Seed } from "./seed.ts";

const HOLDS_LINK = /\[\[.+\]\]|\]\(.+\)/;

/**
 * No page shows an `x-` key. So the keys that hold a link or a picture are listed under the text, and so are all the
 * keys of a note that has no text.
 */
export function bodyOfNote(
  { from, title, fields, body }: Seed,
  links: Linker,
  linkedBlocks: ReadonlySet<string>,
): string {
  const shown = (value: Json): string => {
    // Without quotes, YAML reads `[[a]]` as a list in a list.
    const [inner, ...others] = Array.isArray(value) ? value : [];
    if (Array.isArray(inner) && !others.length && inner.length === 1 && typeof inner[0] === "string")
      return shown(`[[${inner[0]}]]`);
    if (value && typeof value === "object") return Object.values(value).map(shown).join(", ");
    const text = inWords(value).replace(/\s+/g, " ").trim();
    if (PICTURE.test(text) && links.find(from, text)) return `![[${text}]]`;
    if (/^\[\[[^[\]]+\]\]$/.test(text) && PICTURE.test(text.slice(2, -2))) return `!${text}`;
    return HOLDS_LINK.test(text) ? text : asText(text);
  };
  const isEmpty = !body.trim();
  const list = Object.entries(fields)
    .map(([key, value]) => [asText(key), shown(value)] as const)
    .filter(([, value]) => (isEmpty ? value : /(?<!\\)\](?:\]|\()/.test(value)))
    .map(([key, value]) => `- ${key}: ${value}\n`)
    .join("");
  if (isEmpty) return links.relink(from, list) || `${asText(title)}\n`;
  const text = inCommonMarkdown(body, linkedBlocks);
  return links.relink(from, list ? `${text.trimEnd()}\n\n---\n\n${list}` : text);
}

// A web page for a model to read: its words and where its links lead, without the markup that is most of its size.

const IS_HTML = /^\s*(<\?xml[^>]*>\s*)?(<!--|<!doctype html|<html|<head|<body)/i;
const UNSEEN = ["script", "style", "svg", "noscript", "template"];
const BLOCK = /^(p|div|br|li|tr|h\d|title|section|article|table|pre|dt|dd|blockquote)$/;
const ENTITIES: Partial<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " };

/** Nothing if the bytes are not HTML. */
export function textOfPage(bytes: Buffer): string | undefined {
  if (!IS_HTML.test(bytes.toString("utf8", 0, 1000))) return undefined;
  let [text, hiddenBy, link] = ["", "", ""];
  for (const piece of bytes.toString().split(/(<[a-z/!?][^<>]*>)/i)) {
    const [, closes, typed] = /^<(\/?)([a-z!?][\w-]*)[^<>]*>$/i.exec(piece) ?? [];
    const name = typed?.toLowerCase();
    if (hiddenBy) hiddenBy = closes && name === hiddenBy ? "" : hiddenBy;
    else if (!name) text += piece;
    else if (UNSEEN.includes(name) && !closes && !piece.endsWith("/>")) hiddenBy = name;
    else if (name === "a") {
      if (closes && link) text += ` <${link}>`;
      link = /\shref=["']([^"'#][^"']*)/i.exec(piece)?.[1] ?? "";
    } else if (BLOCK.test(name)) text += "\n";
    else if (/^t[dh]$/.test(name) && closes) text += " | ";
  }
  return text
    .replace(/&(#x?)?(\w{1,8});/gi, decoded)
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
    .trim();
}

function decoded(entity: string, mark: string | undefined, name: string): string {
  if (!mark) return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] as string) : entity;
  const point = Number.parseInt(name, mark === "#" ? 10 : 16);
  return point > 0 && point <= 0x10ffff ? String.fromCodePoint(point) : entity;
}

// Points a Markdown file's links at where their targets will be: other ideas in the inbox, and pictures among the
// evidence.
import { posix } from "node:path";
import { slugOf } from "../records/markdown/places.ts";
import { blankOut, outlineOf } from "../records/outline.ts";
import { blockId } from "./dialects.ts";

export interface Targets {
  /** The source's folder, with forward slashes. A link may name some of it, as one from the vault's root does. */
  folder: string;
  /** Every file of the vault, by its path from that folder. */
  paths: readonly string[];
  /** Other names by which the files go: their titles and aliases, in lower case. */
  aliases: ReadonlyMap<string, string>;
  /** Where a link to that file should lead. Nothing, for a file that is not brought. */
  addressOf(path: string): string | undefined;
  /** Told of a link that leads nowhere, and whether that is because its file is not brought. */
  missing(target: string, isLeftOut: boolean): void;
}

export interface Linker {
  /** The file that a name in the note `from` stands for. */
  find(from: string, name: string): string | undefined;
  relink(from: string, body: string): string;
}

const WIKI = String.raw`(?<embed>!?)\[\[(?<page>[^[\]|#\n]{0,300}?)(?<part>#[^[\]|\n]{0,300}?)?(?:\\?\|(?<label>[^[\]\n]{0,300}))?\]\]`;
const INLINE = String.raw`(?<lead>\]\(|<img\s[^<>]{0,200}?src=["']|^ {0,3}\[[^\]\n^]{1,99}\]: +)(?<target><[^<>\n]{1,300}>|(?:\{\{[^{}\n]{1,60}\}\})?(?:[^\s()"'<>]|\([^\s()]{0,99}\)|(?<=\w)'(?=\w)){1,300})`;
const LINK = new RegExp(`${WIKI}|${INLINE}`, "gm");
export const PICTURE = /\.(png|jpe?g|gif|svg|webp|avif|bmp)$/i;
/** In `![[a.png|300]]` or `![[a.png|A curve|300x200]]`. */
const SIZE = /(?:^|\|)\s*\d+(?:x\d+)?\s*$/;

export function linker(targets: Targets): Linker {
  const byEnding = endingsOf(targets.folder, targets.paths);
  const find = (from: string, name: string): string | undefined => {
    const near = posix.join(targets.folder, posix.dirname(from), name);
    const keys = [near, name.replace(/^(\.*\/)+/, "")].map((each) => each.normalize().toLowerCase().replace(/\/$/, ""));
    const files = keys.flatMap((key) => [key, `${key}.md`]);
    const indexes = keys.flatMap((key) => [`${key}/index.md`, `${key}/_index.md`]);
    const among = (known: ReadonlyMap<string, string>, names: string[]): string | undefined =>
      names.flatMap((each) => known.get(each) ?? [])[0];
    return among(byEnding, files) ?? among(targets.aliases, keys) ?? among(byEnding, indexes);
  };
  const addressOf = (from: string, name: string, part: string): { path?: string; address?: string } => {
    const path = find(from, name);
    const address = path && targets.addressOf(path);
    return { path, address: address && (address.includes("evidence/") ? address : address + fragmentOf(part)) };
  };

  const wiki = (from: string, whole: string, { embed, page = "", part = "", label }: Groups): string => {
    const name = page.trim();
    const words = label?.trim() || [name, ...part.split(/#\^?/)].filter(Boolean).join(" › ");
    if (!name) return part ? `[${words}](${fragmentOf(part)})` : whole;
    const { path, address } = addressOf(from, name, part);
    if (!path || !address) {
      targets.missing(name, path !== undefined);
      return path ? words : whole;
    }
    return embed && PICTURE.test(path)
      ? `![${label?.replace(SIZE, "") || name}](${address})`
      : `[${words}](${address})`;
  };
  const inline = (from: string, whole: string, { lead, target = "" }: Groups): string => {
    if (/^<?([a-z][\w+.-]*:|\/\/)/i.test(target)) return whole;
    const bare = target.replace(/^<|>$|^\{\{.*?\}\}/g, "");
    const [name, part] = [decoded(bare.replace(/[#?].*/, "")), decoded(/#.*/.exec(bare)?.[0] ?? "")];
    if (!name) return part.startsWith("#^") ? lead + fragmentOf(part) : whole;
    const { path, address } = addressOf(from, name, part);
    if (address) return lead + address;
    if (path || PICTURE.test(name) || /\.md$/i.test(name)) targets.missing(name, path !== undefined);
    return whole;
  };

  const relink = (from: string, body: string): string => {
    if (body.search(LINK) < 0) return body;
    const prose = blankOut(body, outlineOf(withoutPrices(body)).literals, "\0");
    return body.replace(LINK, (whole, ...rest) => {
      if (prose[rest.at(-3)] === "\0") return whole;
      return (rest.at(-1).lead ? inline : wiki)(from, whole, rest.at(-1));
    });
  };
  return { find, relink };
}

type Groups = Record<string, string | undefined>;

/** The outline would take all between two prices for a formula. */
function withoutPrices(body: string): string {
  return body.replace(/\$(?=\d[\d,.]*[kKM]?(?:[\s,;)]|$)(?![-+=<>\\^]))/g, "x");
}

/** `#Methods#Fit` names the heading "Fit", and `#^name` a block. */
function fragmentOf(part: string): string {
  const last = part.split("#").at(-1) ?? "";
  const id = last.startsWith("^") ? blockId(last.slice(1)) : slugOf(last);
  return id && `#${id}`;
}

/** A wiki link names a file by any tail of its path. A whole path wins, and then the shortest. */
function endingsOf(folder: string, paths: readonly string[]): Map<string, string> {
  const endings = new Map<string, string>();
  const all = paths.map((path) => ({ path, parts: posix.join(folder, path).normalize().toLowerCase().split("/") }));
  for (const { path, parts } of all.sort((a, b) => b.parts.length - a.parts.length))
    for (const index of parts.keys()) endings.set(parts.slice(index).join("/"), path);
  return endings;
}

/** Unlike `decodeURIComponent`, this lets a lone percent sign stand. */
function decoded(text: string): string {
  return new URLSearchParams(`name=${text.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? text;
}

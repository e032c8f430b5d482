// Points a Markdown file's links at where their targets will be: other ideas in the inbox, and pictures among the
// evidence.
import { posix } from "node:path";
import { blankOut, outlineOf } from "../records/outline.ts";

export interface Targets {
  /** Every file of the folder, by its path there. */
  paths: readonly string[];
  /** Other names by which the files go: their titles and aliases, in lower case. */
  aliases: ReadonlyMap<string, string>;
  /** Where a link to that file should lead. */
  addressOf(path: string): string | undefined;
  missing(target: string): void;
}

const WIKI = String.raw`(?<embed>!?)\[\[(?<page>[^[\]|#\n]{1,300}?)(?<part>#[^[\]|\n]{0,300}?)?(?:\\?\|(?<label>[^[\]\n]{0,300}))?\]\]`;
const INLINE = String.raw`(?<lead>\]\(|<img\s[^<>]{0,200}?src=["']|^ {0,3}\[[^\]\n^]{1,99}\]: +)(?<target><[^<>\n]{1,300}>|(?:\{\{[^{}\n]{1,60}\}\})?[^\s()"'<>]{1,300})`;
const LINK = new RegExp(`${WIKI}|${INLINE}`, "gm");
const PICTURE = /\.(png|jpe?g|gif|svg|webp|avif|bmp)$/i;

export function linker(targets: Targets): (from: string, body: string) => string {
  const byEnding = endingsOf(targets.paths);
  const find = (from: string, name: string): string | undefined => {
    const near = posix.join(posix.dirname(from), name);
    const keys = [near, name.replace(/^(\.*\/)+/, "")].map((each) => each.normalize().toLowerCase());
    return keys.flatMap((key) => byEnding.get(key) ?? byEnding.get(`${key}.md`) ?? targets.aliases.get(key) ?? [])[0];
  };
  return (from, body) => {
    if (body.search(LINK) < 0) return body;
    const prose = blankOut(body, outlineOf(body).literals, "\0");
    return body.replace(LINK, (whole, ...rest) => {
      const { embed, page, part = "", label, lead, target } = rest.at(-1);
      if (prose[rest.at(-3)] === "\0" || /^<?([a-z][\w+.-]*:|\/\/|#)/i.test(target ?? "")) return whole;
      const name = page?.trim() ?? fileIn(target);
      const path = find(from, name);
      const address = path && targets.addressOf(path);
      if (!address) {
        if (page || PICTURE.test(name)) targets.missing(name);
        return whole;
      }
      return page ? `${PICTURE.test(path) ? embed : ""}[${label ?? page + part}](${address})` : lead + address;
    });
  };
}

/** A wiki link names a file by any tail of its path. A whole path wins, and then the shortest. */
function endingsOf(paths: readonly string[]): Map<string, string> {
  const endings = new Map<string, string>();
  for (const path of paths.toSorted((a, b) => b.split("/").length - a.split("/").length)) {
    const parts = path.normalize().toLowerCase().split("/");
    for (const index of parts.keys()) endings.set(parts.slice(index).join("/"), path);
  }
  return endings;
}

/** Without angle brackets, Jekyll's `{{ site.baseurl }}`, a fragment or percent signs. */
function fileIn(target: string): string {
  const bare = target.replace(/^<|>$|^\{\{.*?\}\}|[#?].*/g, "");
  return new URLSearchParams(`name=${bare.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? bare;
}

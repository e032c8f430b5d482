// The cited works as BibTeX. What a catalogue says is untrusted, so none of it stays a command.
import type { Work } from "../core/works.ts";
import { IN_FALLBACK_FONT, NOT_LATIN } from "./preamble.ts";

export const BIBTEX_HEAD = "% Written by Gatebook from the ledger's library. The next export replaces this file.\n";

const KINDS: Record<string, [entry: string, venue: string]> = {
  "article-journal": ["article", "journal"],
  "paper-conference": ["inproceedings", "booktitle"],
  chapter: ["incollection", "booktitle"],
  book: ["book", "publisher"],
  report: ["techreport", "institution"],
};
const COMMANDS: Record<string, string> = {
  "\\": "textbackslash",
  "{": "textbraceleft",
  "}": "textbraceright",
  "^": "textasciicircum",
  "~": "textasciitilde",
};

export function bibtexOf(cited: { key: string; work: Work }[]): string {
  return [BIBTEX_HEAD, ...cited.map(({ key, work }) => entryOf(key, work))].join("\n");
}

function entryOf(
  key: string,
  { type, title, authors, year, venue, volume, pages, doi, arxiv, retracted }: Work,
): string {
  const [entry, venueField] = (venue && Object.hasOwn(KINDS, type) && KINDS[type]) || ["misc", "howpublished"];
  const names = authors.map(({ family, given }) => {
    const first = escaped(given ?? "").replace(/,|\band\b/gi, "{$&}");
    return `{${escaped(family)}}${first && `, ${first}`}`;
  });
  const fields = {
    author: names.join(" and "),
    // BibTeX sorts and labels a work with no author by this.
    key: names.length ? "" : escaped(title.split(" ").slice(0, 4).join(" ")),
    title: `{${escaped(title)}}`,
    [venueField]: escaped(venue ?? ""),
    year: year ?? "n.d.",
    volume: escaped(volume ?? ""),
    pages: escaped(pages ?? "").replace(/[-–]+/g, "--"),
    doi: /^[\w./:;()<>+-]+$/.test(doi ?? "") ? doi : "",
    note: [retracted && "Retracted", arxiv && `arXiv:${escaped(arxiv)}`].filter(Boolean).join(". "),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
  return `@${entry}{${key},\n${lines.join("")}}\n`;
}

function escaped(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\{}^~#$%&_]/g, (sign) => (COMMANDS[sign] ? `{\\${COMMANDS[sign]}}` : `\\${sign}`))
    .replace(new RegExp(`${NOT_LATIN.source}+`, "gu"), (run) => `{${IN_FALLBACK_FONT}{}${run}}`);
}

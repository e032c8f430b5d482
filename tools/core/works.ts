// A published work, as a catalogue or an owner's library describes it, and how two descriptions are compared.
import type { CataloguePolicy } from "./generated/types.ts";
import { own } from "./json.ts";
import { withGreekSpelled, withoutTeX } from "./tex-text.ts";

export interface Work {
  /** A type of CSL, such as `article-journal`. */
  type: string;
  title: string;
  /** An organisation has only a `family`. */
  authors: { family: string; given?: string }[];
  year?: number;
  /** The journal, the proceedings or the publisher. */
  venue?: string;
  volume?: string;
  pages?: string;
  doi?: string;
  arxiv?: string;
  retracted?: true;
}

export type Identifier = { doi: string } | { arxiv: string };
export type CatalogueName = CataloguePolicy["name"];

/** A work that a search returned. `key` is its key in the owner's library, if that is where it was found. */
export type Hit = Work & { catalogue: CatalogueName; key?: string };

/** A citation key that pandoc, BibTeX and Typst all read the same way. */
export const KEY = /^[\p{L}\p{N}_](?:[\p{L}\p{N}_:.&+/-]{0,98}[\p{L}\p{N}_])?$/u;

const MOST_AUTHORS = 20;
const LONGEST_TEXT = 500;
const ARXIV_DOI = "10.48550/arxiv.";

/** Reads a DOI as people type it: bare, with a prefix, as an address, or in another case. */
export function doiOf(typed: string): string | undefined {
  const [, isAddress, rest = ""] =
    /^(?:doi(?!\.org):?\s*)?((?:https?:\/\/)?(?:www\.|dx\.)?doi\.org\/)?(.*)$/is.exec(typed.trim()) ?? [];
  const doi = isAddress ? (new URLSearchParams(`_=${rest.replace(/[+&]/g, encodeURIComponent)}`).get("_") ?? "") : rest;
  return /^10\.\d{4,9}(?:\.\d+)*\/\S{1,300}$/.test(doi) ? doi.toLowerCase() : undefined;
}

/** Reads an arXiv id of either style. Its version is dropped, since a citation is of the work. */
export function arxivOf(typed: string): string | undefined {
  const bare = typed
    .trim()
    .toLowerCase()
    .replace(/[?#].*/, "")
    .replace(
      /^(?:(?:https?:\/\/)?(?:www\.|export\.)?arxiv\.org\/(?:abs|pdf|html)\/|arxiv:?\s*|10\.48550\/arxiv\.)/,
      "",
    );
  const [, modern, archive, number] =
    /^(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z-]+)?\/(\d{7}))(?:v\d+)?(?:\.pdf)?\/?(?:\s*\[[\w.-]+\])?$/.exec(bare) ?? [];
  return modern ?? (archive && `${archive}/${number}`);
}

export function identifierOf(typed: string): Identifier | undefined {
  const doi = doiOf(typed);
  const arxiv = arxivOf(doi ?? typed);
  if (arxiv) return { arxiv };
  return doi ? { doi } : undefined;
}

/** Every arXiv paper also has a DOI, from DataCite. */
export function asDoi(identifier: Identifier): string {
  return "doi" in identifier ? identifier.doi : ARXIV_DOI + identifier.arxiv;
}

export function identifierInWords({ doi, arxiv }: Pick<Work, "doi" | "arxiv">): string | undefined {
  return doi ?? (arxiv && `arXiv:${arxiv}`);
}

export function hasIdentifier(work: Work, identifier: Identifier): boolean {
  return "doi" in identifier ? work.doi === identifier.doi : work.arxiv === identifier.arxiv;
}

/** A title's letters and digits, without its case, accents, markup and punctuation. */
export function lettersOf(title: string): string {
  return withGreekSpelled(wordsOf(title).join("")).replaceAll("ß", "ss");
}

export function wordsOf(text: string): string[] {
  return (
    withoutTeX(withoutMarkup(text))
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/**
 * A catalogue often joins a subtitle to the title with a colon, and a citation often leaves it out.
 * A publisher who takes a work back puts a word before its title.
 */
export function isTitleOf(work: Work, typed: string): boolean {
  const published = work.title.replace(/^(?:retracted|withdrawn)(?: article)?: /i, "");
  const [main = ""] = published.split(": ");
  return [work.title, published, main].some((title) => lettersOf(title) === lettersOf(typed));
}

/** A preprint and its journal version have different identifiers, and as a rule the same title. */
export function isSameWork(one: Work, other: Work): boolean {
  if ((one.doi && one.doi === other.doi) || (one.arxiv && one.arxiv === other.arxiv)) return true;
  const first = ({ authors }: Work): string => lettersOf(authors[0]?.family ?? "");
  return lettersOf(one.title) === lettersOf(other.title) && first(one) === first(other);
}

type Described = { [Field in Exclude<keyof Work, "authors">]?: unknown } & { authors: Partial<Work["authors"][0]>[] };

/** A work from what an outside source says of it: plain text on one line, of bounded size, with no empty field. */
export function workFrom(given: Described): Work {
  const doi = doiOf(textOf(given.doi));
  const arxiv = arxivOf(textOf(given.arxiv)) ?? arxivOf(doi ?? "");
  const optional = {
    year: Number.isInteger(Number(given.year)) && Number(given.year),
    venue: textOf(given.venue),
    volume: textOf(given.volume),
    pages: textOf(given.pages),
    doi: !doi?.startsWith(ARXIV_DOI) && doi,
    arxiv,
    retracted: given.retracted === true,
  };
  const authors = given.authors.slice(0, MOST_AUTHORS).flatMap(({ family, given }) => {
    return textOf(family) ? { family: textOf(family), ...(textOf(given) && { given: textOf(given) }) } : [];
  });
  return {
    type: textOf(given.type) || "article",
    title: textOf(given.title),
    authors,
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)),
  };
}

/** For a source that gives a name whole, as "Given Family" or as "Family, Given". */
export function authorNamed(name: string): Work["authors"][0] {
  const [family = "", ...rest] = name.includes(",") ? name.split(",") : name.trim().split(/\s+/).reverse();
  return { family, given: (name.includes(",") ? rest : rest.reverse()).join(" ") };
}

function textOf(value: unknown): string {
  if (typeof value !== "string" && typeof value !== "number") return "";
  return withoutMarkup(String(value).slice(0, 4 * LONGEST_TEXT))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, LONGEST_TEXT)
    .replace(/\p{Cs}/gu, "");
}

const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
  ndash: "–",
  mdash: "—",
  lsquo: "‘",
  rsquo: "’",
  ldquo: "“",
  rdquo: "”",
};

function characterFor(_: string, name: string): string {
  const entity = `&${name};`;
  if (!name.startsWith("#")) return own(ENTITIES, name) ?? entity;
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

/** Some publishers escape their titles twice over. */
function withoutMarkup(text: string): string {
  return text
    .replace(/&(?:amp;)?([a-z]{2,5}|#\d{1,7}|#x[\da-f]{1,6});/gi, characterFor)
    .replace(
      /<\/?(?:[a-z]+:[a-z]+|i|b|u|em|strong|su[bp]|inf|scp?|span|tt|italic|bold|title|tex-math|inline-formula|math|m(?:[ino]|row|text|su[bp]|subsup))(?:\s[^<>]*)?\/?>/gi,
      "",
    );
}

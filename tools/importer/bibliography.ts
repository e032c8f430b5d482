// An owner's BibTeX, RIS or CSL-JSON file as a library. An entry that cannot be read is named, and the rest are kept.
import { plugins } from "@citation-js/core";
import "@citation-js/plugin-bibtex";
import "@citation-js/plugin-ris";
import type { Diagnostic } from "../core/diagnostic.ts";
import { isObject, own } from "../core/json.ts";
import type { Library } from "../core/library.ts";
import { withoutTeX } from "../core/tex-text.ts";
import { isSameWork, KEY, lettersOf, type Work, workFrom } from "../core/works.ts";

export type BibliographyFormat = "bibtex" | "ris" | "csl";

interface CslItem {
  [field: string]: unknown;
  author?: Partial<Record<"family" | "given" | "literal" | "dropping-particle" | "non-dropping-particle", string>>[];
  editor?: CslItem["author"];
  issued?: string | { "date-parts"?: unknown[][]; raw?: string; literal?: string };
}

/** One entry of the file, which `read` turns into CSL or throws on. */
interface Entry {
  line: number;
  read(): CslItem[];
}

/** The macros for journals that ADS writes into its BibTeX. */
const JOURNALS: Record<string, string> = {
  "\\aap": "A&A",
  "\\aapr": "A&A Rev.",
  "\\aaps": "A&AS",
  "\\actaa": "Acta Astron.",
  "\\aj": "AJ",
  "\\ao": "Appl. Opt.",
  "\\apj": "ApJ",
  "\\apjl": "ApJL",
  "\\apjs": "ApJS",
  "\\apss": "Ap&SS",
  "\\araa": "ARA&A",
  "\\baas": "BAAS",
  "\\gca": "Geochim. Cosmochim. Acta",
  "\\grl": "Geophys. Res. Lett.",
  "\\iaucirc": "IAU Circ.",
  "\\icarus": "Icarus",
  "\\jcap": "JCAP",
  "\\jcp": "J. Chem. Phys.",
  "\\jgr": "J. Geophys. Res.",
  "\\jqsrt": "JQSRT",
  "\\memsai": "Mem. Soc. Astron. Italiana",
  "\\mnras": "MNRAS",
  "\\na": "New Astron.",
  "\\nar": "New Astron. Rev.",
  "\\nat": "Nature",
  "\\nphysa": "Nucl. Phys. A",
  "\\pasa": "PASA",
  "\\pasj": "PASJ",
  "\\pasp": "PASP",
  "\\physrep": "Phys. Rep.",
  "\\physscr": "Phys. Scr.",
  "\\planss": "Planet. Space Sci.",
  "\\pra": "Phys. Rev. A",
  "\\prb": "Phys. Rev. B",
  "\\prc": "Phys. Rev. C",
  "\\prd": "Phys. Rev. D",
  "\\pre": "Phys. Rev. E",
  "\\prl": "Phys. Rev. Lett.",
  "\\procspie": "Proc. SPIE",
  "\\psj": "Planet. Sci. J.",
  "\\rmxaa": "Rev. Mex. Astron. Astrofis.",
  "\\solphys": "Sol. Phys.",
  "\\sovast": "Soviet Astron.",
  "\\ssr": "Space Sci. Rev.",
};

export function readBibliography(
  file: string,
  text: string,
  format: BibliographyFormat,
): { library: Library; diagnostics: Diagnostic[] } {
  const works = new Map<string, Work>();
  const diagnostics: Diagnostic[] = [];
  for (const { line, read } of ENTRIES[format](text)) {
    const fault = takeEntry(read, works);
    const mend = "The other entries are kept. Mend this one, and add the file again.";
    if (fault) diagnostics.push({ level: "warning", rule: "bad-entry", file, line, message: fault, mend });
  }
  return { library: Object.fromEntries(works), diagnostics };
}

const CSL_FIELDS = ["id", "type", "title"];

/** The parser's complaint about a file that has a bibliography's fields and is not JSON. */
export function faultInCslJson(text: string): string | undefined {
  if (![...CSL_FIELDS, "issued"].every((field) => text.includes(`"${field}"`))) return undefined;
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Whether a JSON file is a bibliography, and not data. */
export function isCslJson(text: string): boolean {
  try {
    const items: unknown = JSON.parse(text);
    return Array.isArray(items) && items.some((item) => isObject(item) && CSL_FIELDS.every((field) => field in item));
  } catch {
    return false;
  }
}

const ENTRIES: Record<BibliographyFormat, (text: string) => Entry[]> = {
  bibtex: bibtexEntries,
  ris: (text) =>
    piecesOf(text, /^TY {1,2}- /gim).map(({ line, piece }) => ({
      line,
      read: () =>
        plugins.input
          .data<object[]>(piece, "@ris/file")
          .map((entry) => plugins.input.data<CslItem>(entry, "@ris/record")),
    })),
  csl(text) {
    const starts = piecesOf(text, /"id"\s*:/g);
    return (JSON.parse(text) as CslItem[]).map((item, index) => ({
      line: starts[index]?.line ?? 1,
      read: () => [item],
    }));
  },
};

/** The fields that a work is made from. Others, such as an abstract or a file's path, are often not valid TeX. */
const BIBTEX_FIELDS =
  /^(?:(?:sub|book|main|journal)?title|author|editor|year|date|journal|publisher|school|institution|organization|volume|pages|eid|doi|url)$/;
/** What an entry takes from the one that its `crossref` names. */
const INHERITED = ["booktitle", "year", "date", "publisher", "volume"];

interface BibtexEntry {
  properties: Record<string, unknown>;
}

function bibtexEntries(text: string): Entry[] {
  const pieces = piecesOf(text, /^[ \t]*@[ \t]*[a-z]+\s*[{(]/gim);
  const macros = pieces.flatMap(({ piece }) => {
    const name = /^\s*@\s*string\s*[{(]\s*([^\s=]+)/i.exec(piece)?.[1]?.toLowerCase();
    return name ? { name, piece } : [];
  });
  const entries = pieces.filter(({ piece }) => !/^\s*@\s*(?:string|comment|preamble)\b/i.test(piece));
  const byKey = new Map(entries.map(({ piece }) => [/[{(]\s*([^\s,]*)/.exec(piece)?.[1]?.toLowerCase(), piece]));
  // Each entry is parsed alone, so that an open brace in one cannot swallow the next.
  const parse = (piece: string): BibtexEntry[] => {
    const words = new Set(piece.toLowerCase().split(/[\s=#,{}()]+/));
    const used = macros.flatMap((macro) => (words.has(macro.name) ? macro.piece : []));
    // A line that starts with a percent sign and closes a brace that it did not open is the end of a field.
    const source = [...used, piece].join("\n").replace(/^[ \t]*%(?![^{\n]*\}).*$/gm, "");
    return plugins.input.data<BibtexEntry[]>(source, "@biblatex/text");
  };
  const withInherited = (entry: BibtexEntry): BibtexEntry => {
    const { crossref } = entry.properties;
    const piece = crossref ? byKey.get(String(crossref).toLowerCase()) : undefined;
    const parent = (piece && parse(piece)[0]?.properties) || {};
    const inherited = INHERITED.filter((field) => field in parent).map((field) => [field, parent[field]]);
    return { ...entry, properties: { ...Object.fromEntries(inherited), ...entry.properties } };
  };
  return entries.map(({ line, piece }) => ({ line, read: () => parse(piece).map(withInherited).flatMap(itemsOf) }));
}

function itemsOf(entry: BibtexEntry): CslItem[] {
  const { eprint, year } = entry.properties;
  const fields = Object.entries(entry.properties).filter(([field]) => BIBTEX_FIELDS.test(field));
  const [item] = plugins.input.data<CslItem[]>(
    [{ ...entry, properties: Object.fromEntries(fields) }],
    "@biblatex/entries+list",
  );
  if (!item) return [];
  // The parser leaves the commands that it does not know, such as the `\ensuremath` that ADS puts around every symbol.
  const plain = (value: unknown): string | undefined => (typeof value === "string" ? withoutTeX(value) : undefined);
  const named = (people: CslItem["author"]): CslItem["author"] =>
    people?.map((person) => ({ ...person, family: plain(person.family), given: plain(person.given) }));
  const venue = item["container-title"] ?? item.publisher;
  return [
    {
      ...item,
      title: plain(item.title),
      author: named(item.author),
      editor: named(item.editor),
      "container-title": own(JOURNALS, String(venue).trim()) ?? plain(venue),
      DOI: plain(item.DOI)?.replace(/[{}]/g, ""),
      issued: /\d{4}/.test(String(year)) ? String(year) : item.issued,
      arxiv: eprint,
    },
  ];
}

/** The text from each match to the next, with the line on which it starts. */
function piecesOf(text: string, start: RegExp): { line: number; piece: string }[] {
  const starts = [...text.matchAll(start)].map(({ index }) => index);
  let line = text.slice(0, starts[0]).split("\n").length;
  return starts.map((at, index) => {
    const found = { line, piece: text.slice(at, starts[index + 1]) };
    line += found.piece.split("\n").length - 1;
    return found;
  });
}

/** Adds the entry's work, or says why it cannot. */
function takeEntry(read: Entry["read"], works: Map<string, Work>): string | undefined {
  let items: [CslItem, Work][];
  try {
    items = read().map((item) => [item, workOf(item)]);
  } catch {
    return "this entry cannot be read; look for a missing brace, quote, comma or closing line";
  }
  if (!items.length) return "this entry has no end";
  for (const [item, work] of items) {
    if (!work.title) return "this entry has no title";
    const given = [item["citation-key"], item.id].find((key) => typeof key === "string" && !/^https?:/.test(key));
    const key = (given as string | undefined) ?? freeKey(work, works);
    const taken = works.get(key);
    if (!KEY.test(key)) return `a draft could not cite the key ${key.slice(0, 100)}`;
    if (taken && !isSameWork(taken, work)) return `an earlier entry has the key ${key}`;
    works.set(key, taken ?? work);
  }
  return undefined;
}

/** For an entry with no key: `lee2012`, then `lee2012-2`. */
function freeKey({ authors, title, year }: Work, works: ReadonlyMap<string, Work>): string {
  const stem = `${lettersOf(authors[0]?.family ?? title).slice(0, 30) || "work"}${year ?? ""}`;
  for (let count = 1; ; count++) {
    const key = count === 1 ? stem : `${stem}-${count}`;
    if (!works.has(key)) return key;
  }
}

function workOf(item: CslItem): Work {
  const venue = item["container-title"] ?? item.publisher;
  return workFrom({
    type: item.type,
    title: item.title,
    authors: (item.author ?? item.editor ?? [])
      .map(({ family, given, literal, "dropping-particle": dropped, "non-dropping-particle": particle }) => ({
        family: [particle, family ?? literal].filter(Boolean).join(" "),
        given: [given, dropped].filter(Boolean).join(" "),
      }))
      .filter(({ family }) => !/^(?:others|et al\.?)$/.test(family)),
    year: yearOf(item.issued),
    venue: own(JOURNALS, String(venue).trim()) ?? venue,
    volume: item.volume,
    pages: item.page,
    doi: item.DOI ?? item.URL,
    // Google Scholar gives a preprint's id only as its journal.
    arxiv: item.arxiv ?? /arXiv:\S+/.exec(String(venue))?.[0] ?? item.URL,
  });
}

function yearOf(issued: CslItem["issued"] = {}): unknown {
  if (typeof issued === "string") return /\d{4}/.exec(issued)?.[0];
  return issued?.["date-parts"]?.[0]?.[0] ?? yearOf(issued?.raw ?? issued?.literal ?? "");
}

// A draft's citations in author-year form, and its list of references. Pages and exports all read the result.

import { libraryFiles } from "../conveyor/library.ts";
import { worksIn } from "../core/library.ts";
import { rulesOf } from "../core/state.ts";
import { namesOf, placeOf } from "../core/work-words.ts";
import { identifierInWords, type Work } from "../core/works.ts";
import type { State } from "../ledger/state.ts";
import { type CitedKey, citationsIn, keysCited } from "../records/markdown/citations.ts";
import { outlineAsRead } from "../records/markdown/spans.ts";

export interface Cited {
  key: string;
  work: Work;
}

type ReadFile = (path: string) => Uint8Array | undefined;

/** The works that a draft cites, in the order of a list of references. A key that the library lacks is left out. */
export function citedWorks(state: State, markdown: string, read: ReadFile): Cited[] {
  const keys = rulesOf(state).references ? keysCited(markdown) : [];
  const isOwners = keys.some((key) => !state.references.get(key));
  const owners = worksIn(isOwners ? libraryFiles(state).map(({ path }) => read(path)) : []);
  const order = ({ work, key }: Cited): string => `${namesOf(work)} ${work.year} ${key}`;
  return keys
    .flatMap((key): Cited[] => {
      const work = state.references.get(key)?.work ?? owners.get(key);
      return work ? [{ key, work }] : [];
    })
    .sort((a, b) => order(a).localeCompare(order(b), "en"));
}

/** The draft with each known citation in words, and the cited works listed under its References heading. */
export function withReferences(state: State, markdown: string, read: ReadFile): string {
  const cited = citedWorks(state, markdown, read);
  if (!cited.length) return markdown;
  const labels = new Map(cited.map((each) => [each.key, labelOf(each, cited)]));
  const list = cited.map((each) => `- ${entryOf(each, labels.get(each.key)?.year ?? "")}`).join("\n");
  return withList(inWords(markdown, citationsIn(markdown), labels), list);
}

interface Label {
  names: string;
  year: string;
  mark: string;
}

function labelOf({ key, work }: Cited, all: Cited[]): Label {
  const twins = all.filter((other) => namesOf(other.work) === namesOf(work) && other.work.year === work.year);
  const letter = twins.length > 1 ? String.fromCharCode(97 + (twins.findIndex((twin) => twin.key === key) % 26)) : "";
  return {
    names: literal(namesOf(work)),
    year: `${work.year ?? "n.d."}${letter}`,
    mark: work.retracted ? ", retracted" : "",
  };
}

/** Brackets that hold citations and are no link, picture or footnote. */
const GROUP = /(?<![!\]\\])\[(?!\^)[^[\]]{0,1000}\](?![([:])/g;

function inWords(markdown: string, citations: CitedKey[], labels: ReadonlyMap<string, Label>): string {
  const known = new Map(citations.flatMap((each) => (labels.has(each.key) ? [[each.start, each] as const] : [])));
  const replaced = (text: string, offset: number, isGrouped: boolean): string =>
    text.replace(/(-?)@[^\s@]+/g, (typed: string, minus: string, at: number) => {
      const citation = known.get(offset + at + minus.length);
      const label = citation && labels.get(citation.key);
      if (!label) return typed;
      const [date, rest] = [label.year + label.mark, typed.slice(minus.length + citation.end - citation.start)];
      if (!isGrouped) return `${minus}${label.names} (${date})${rest}`;
      return `${minus ? "" : `${label.names} `}${date}${rest}`;
    });
  let [result, done] = ["", 0];
  for (const { index, 0: group } of markdown.matchAll(GROUP)) {
    const inside = replaced(group.slice(1, -1), index + 1, true);
    if (inside === group.slice(1, -1)) continue;
    result += `${replaced(markdown.slice(done, index), done, false)}(${inside})`;
    done = index + group.length;
  }
  return result + replaced(markdown.slice(done), done, false);
}

export function withList(markdown: string, list: string): string {
  const { headings } = outlineAsRead(markdown);
  const at = headings.findLastIndex(({ start, end }) =>
    /\b(?:references|bibliography)\b/i.test(markdown.slice(start, end)),
  );
  if (at < 0) return `${markdown.trimEnd()}\n\n${"#".repeat(headings.at(-1)?.depth ?? 2)} References\n\n${list}\n`;
  const end = headings[at + 1]?.start ?? markdown.length;
  return `${markdown.slice(0, end).trimEnd()}\n\n${list}\n\n${markdown.slice(end)}`;
}

function entryOf({ work }: Cited, year: string): string {
  const shown = work.authors.slice(0, work.authors.length > 5 ? 3 : 5);
  const names = shown.map(({ family, given }) => (given ? `${family}, ${initialsOf(given)}` : family)).join(", ");
  const authors = literal(shown.length < work.authors.length ? `${names}, et al.` : names);
  const address = work.doi ? `https://doi.org/${work.doi}` : work.arxiv && `https://arxiv.org/abs/${work.arxiv}`;
  const link =
    address &&
    `[${literal(identifierInWords(work) ?? "")}](<${encodeURI(address).replace(/[#?$]/g, encodeURIComponent)}>)`;
  const place = placeOf({ ...work, pages: work.pages?.replace(/-+/g, "–") });
  const parts = [`${authors} (${year})`.trim(), literal(work.title.replace(/\.$/, "")), literal(place), link];
  return `${work.retracted ? "**Retracted.** " : ""}${parts.filter(Boolean).join(". ")}`;
}

function initialsOf(given: string): string {
  return (given.match(/(?<![\p{L}\p{M}])\p{L}\p{M}*/gu) ?? []).map((letter) => `${letter}.`).join(" ");
}

/** What a catalogue says stays text: in Markdown a backslash may come before any ASCII punctuation. */
function literal(text: string): string {
  return text.replace(/[\\`*_{}[\]<>&$|~#!@^]|:(?=\/\/)|(?<=www)\./g, "\\$&");
}

// The manual's glossary, as entries, and the way from a word on a page to its entry.
import type { ElementContent } from "hast";
import { h } from "hastscript";
import { unbroken } from "#tools/publisher/typeset";
import manual from "../../docs/glossary.md?raw";
import { at } from "./site-data.ts";

export interface Entry {
  terms: string[];
  /** Markdown with only code and bold in it. Each bold word is a term too. */
  meaning: string;
}

export const groups: { heading: string; entries: Entry[] }[] = manual
  .split(/^## /m)
  .slice(1)
  .map((section) => ({
    heading: section.slice(0, section.indexOf("\n")),
    entries: [...section.matchAll(/^\| (.+?) \| (.+) \|$/gm)]
      .slice(2)
      .map(([, terms = "", meaning = ""]) => ({ terms: terms.split(", "), meaning })),
  }));

export function termsOf({ terms, meaning }: Entry): string[] {
  return [...terms, ...[...meaning.matchAll(/\*\*(.+?)\*\*/g)].map(([, term = ""]) => term)];
}

export function placeOf(term: string): string {
  return term.toLowerCase().replaceAll(" ", "-").replace(/s$/, "");
}

/** The reducer's own terms, such as "change" and "head", are too often plain words to be linked. */
const linked = groups
  .filter(({ heading }) => heading !== "How work lands")
  .flatMap(({ entries }) => entries.flatMap(termsOf));
const spellings = [...new Set(linked.map((term) => term.replace(/s$/, "")))].sort((a, b) => b.length - a.length);

/** Its one group is the whole match, so that `split` keeps it. */
export const TERM = new RegExp(`(?<![\\w/.-])((?:${spellings.join("|")})s?)(?![\\w/-])`, "gi");

export function termHref(term: string): string {
  return at(`glossary/#${placeOf(term)}`);
}

export function withTerms(text: string): ElementContent[] {
  return text
    .split(TERM)
    .flatMap((value, index) => (index % 2 ? h("a.term", { href: termHref(value) }, value) : unbroken(value)));
}

/** Each once, in the order of the alphabet. */
export function termsIn(html: string): string[] {
  const found = html.replace(/<[^<>]*>/g, " ").match(TERM) ?? [];
  return [...new Map(found.toReversed().map((term) => [placeOf(term), term])).values()]
    .map((term) => (term === term.toUpperCase() ? term : term.toLowerCase()))
    .sort((a, b) => a.localeCompare(b, "en"));
}

import { hostOf } from "../core/hosts.ts";
import { parseId } from "../core/ids.ts";
import { blankOut, outlineOf } from "./outline.ts";

/** The top-level items of the numbered lists in a body: the steps of a derivation. */
export function countSteps(markdown: string): number {
  const { literals, comments, blockQuotes } = outlineOf(markdown);
  const text = [literals, comments, blockQuotes].reduce((rest, spans) => blankOut(rest, spans, "x"), markdown);
  return text.match(/^ {0,2}\d{1,9}[.)][ \t]+\S/gm)?.length ?? 0;
}

/** An address with or without its scheme, in any way that a browser follows, or a link hidden behind entities. */
const ADDRESS =
  /(?:\b(?:https?|ftp):[\\/]*|(?<=[(<"'=]|\]:\s{0,9})[\\/]{2}|\b(?=www\.))([^\s/\\?#<>()[\]"'`*]{1,300})|\](?:\(|:)\s{0,9}<?[\w:/]{0,8}(&#?\w{1,8};)/gi;

/** The hosts that a body links to, outside code and mathematics. */
export function hostsLinked(markdown: string): string[] {
  if (markdown.search(ADDRESS) < 0) return [];
  const text = blankOut(markdown, outlineOf(markdown).literals);
  const hosts = [...text.matchAll(ADDRESS)].map(([, authority, entity]) =>
    authority ? (hostOf(`https://${authority.replace(/[.,;:!_~]+$/, "")}`) ?? authority) : `${entity}…`,
  );
  return [...new Set(hosts)];
}

const BARE_AGREEMENT = /^(i )?((dis)?agreed?|lgtm|same|me too|ditto)?$/;

/** A body in lower case, with each run of white space as one space. */
export function plainWords(markdown: string): string {
  return markdown.toLowerCase().replace(/\s+/g, " ").trim();
}

export function givesReasons(markdown: string): boolean {
  return !BARE_AGREEMENT.test(
    plainWords(markdown)
      .replace(/\+1\b|[^\p{L}\p{N} ]/gu, "")
      .trim(),
  );
}

/** The posts that a body names by id. */
export function postsNamed(markdown: string): string[] {
  return [
    ...new Set([...markdown.matchAll(/(?<![a-z\d])P\d{1,9}(?![a-z\d])/gi)].flatMap(([id]) => parseId(id)?.id ?? [])),
  ];
}

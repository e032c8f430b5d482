// Which of a draft's numbers were computed, and which were typed. These are patterns of words, so they decide nothing.
import type { Nodes } from "mdast";
import { toSuperscripts } from "./numbers.ts";
import { readMarkdown, type Values } from "./read.ts";
import { quotesIn } from "./spans.ts";
import { nodesUnder, wordsOf } from "./walk.ts";

export interface TypedNumber {
  /** With its unit. */
  text: string;
  line: number;
}

export interface DraftNumbers {
  /** How many quotes have a value. */
  traced: number;
  typed: TypedNumber[];
}

const PREFIXED = "[fpnµμumckMGTP]?(?:m|s|g|Hz|eV|pc|Jy|W|J|V|K|Pa|L|mol|yr|bp|Da|B|Gy|Sv)";
const OTHERS =
  "[nµμum]M|[mµμ]l|[kMGT]iB|[kMG]b|[mµμn]A|[mµμ]?T|dB|h|hr|min|d|au|AU|ly|mas|arcsec|arcmin|deg|mag|dex|sr|rad|ppm|ppb|rpm|ha|Å|σ|mmHg|USD|EUR|GBP|per ?cent";
const SPELLED =
  "(?:(?:kilo|milli|micro|nano|centi|arc)?(?:second|minute|met(?:re|er)|gram|lit(?:re|er))|hour|day|week|month|year|degree|erg|count|dollar|euro)s?";
const UNIT = String.raw`[ \u00a0\u2009\u202f-]?(?:[%‰″′]|°[CF]?|(?:${SPELLED}|${OTHERS}|${PREFIXED})(?![\p{L}\p{N}]))`;
const NUMBER = new RegExp(
  String.raw`([$€£¥] ?)?(?<![\p{L}\p{N}_.^]|\^[-−]|\p{L}-)((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)(?!\d|\.\d)((?:[eE][-+−]?\d+|(?: ?[×x] ?10)?\^[-+−]?\d+)?)(${UNIT})?`,
  "gu",
);
/** What stands before a number that only names something. */
const NAMING =
  /(?:\b(?:sections?|sect?|chapters?|figures?|figs?|tables?|eqs?|equations?|appendix|theorem|lemma|aims?|steps?|version|python|arxiv|doi)\.?:?|§)\s*$/i;
/** A decade, or the level of an interval. */
const A_NAME = /^(?:(?:1\d|20)\d0s\b|\d\d ?% (?:(?:confidence|credible) )?(?:intervals?|CI)\b)/;
const SENTENCE_END =
  /(?<!\b(?:al|e\.g|i\.e|cf|vs|ca|approx|[Ff]igs?|[Ee]qs?|[Ss]ect?|pp?))[.!?]["”)]?\s+(?=[^\p{Ll}\s])/u;
const [CITED, OPAQUE] = ["\ufdd1", "\ufffc"];

export function numbersOf(markdown: string, values: Values): DraftNumbers {
  const traced = quotesIn(markdown).filter(({ name }) => values(name)).length;
  // Every quote becomes a word, so that no digit of its name or its value counts as typed.
  const { tree } = readMarkdown(markdown, () => ({ value: OPAQUE, anchor: "", isTested: true }));
  const typed: TypedNumber[] = [];
  const lineOf = lineCounter(markdown);
  let isReferenceList = false;
  for (const node of nodesUnder(tree)) {
    if (node.type === "heading") isReferenceList = namesReferences(node);
    if (isReferenceList) continue;
    const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset];
    for (const { text, at } of typedIn(ownText(node), markdown.slice(start, end)))
      typed.push({ text, line: lineOf(start + at) });
  }
  return { traced, typed };
}

export function namesReferences(heading: Nodes): boolean {
  return /^[\d.\s]*(?:references|bibliography|works cited|literature cited):?$/i.test(wordsOf(heading).trim());
}

/** `14 of 17 numbers traced`, or nothing for a draft with no numbers. */
export function tracedInWords({ traced, typed }: DraftNumbers): string {
  const all = traced + typed.length;
  return all ? `${traced} of ${all} ${all === 1 ? "number" : "numbers"} traced` : "";
}

/** A table's row is one sentence, so that a citation in one cell covers the others. */
function ownText(node: Nodes): string {
  if (node.type === "tableRow") return node.children.map(flattened).join(" | ");
  if (node.type === "table") return (node.caption ?? []).map(flattened).join("");
  if (node.type === "heading") return flattened(node).replace(/^[\d.]+ /, "");
  return node.type === "paragraph" ? flattened(node) : "";
}

function flattened(node: Nodes): string {
  if (node.type === "citation") return CITED;
  if (node.type === "superscript") return `^${node.value}`;
  if (node.type === "formula") return texAsText(node.value);
  if (node.type === "text") return node.value.replace(/(?:https?:\/\/|\b10\.\d{4,}\/)\S+/g, OPAQUE);
  if (node.type === "link" && node.place) return OPAQUE;
  if (node.type === "image") return (node.caption ?? []).map(flattened).join("");
  return "children" in node ? node.children.map(flattened).join("") : OPAQUE;
}

/** In a formula, a letter after a number is a unit only if it is upright. */
function texAsText(tex: string): string {
  return tex
    .replace(/\\tag\*?\{[^{}]*\}|\\[hv]space\*?\{[^{}]*\}|\\\\\[[^\]]*\]/g, "")
    .replace(/\}\{/g, OPAQUE)
    .replace(/\\times/g, "×")
    .replace(/\^\{?\\circ\}?/g, "°")
    .replace(/\\%/g, "%")
    .replace(/\\[,;:! ]|~/g, " ")
    .replace(/(?<=\d) *(?=[a-zA-Z])(?![eE][-+]?\d)/g, OPAQUE)
    .replace(/\\(?:mathrm|text|textrm|rm)\b|[{}]/g, "")
    .replace(/\\[a-zA-Z]+/g, OPAQUE)
    .replace(/\s+/g, " ");
}

/** `at` is an offset into `source`, the Markdown that `text` was read from. */
function typedIn(text: string, source: string): { text: string; at: number }[] {
  const typed: { text: string; at: number }[] = [];
  let from = 0;
  for (const sentence of text.split(SENTENCE_END)) {
    const isCited = sentence.includes(CITED);
    for (const { 0: whole, 1: currency, 2: digits = "", 4: unit, index } of sentence.matchAll(NUMBER)) {
      from = Math.max(from, source.indexOf(digits, from));
      const isName =
        NAMING.test(sentence.slice(Math.max(0, index - 20), index)) || A_NAME.test(sentence.slice(index, index + 40));
      if ((currency || unit || digits.includes(".")) && !isName && !isCited)
        typed.push({
          text: whole.replace(/\^([-+−]?\d+)/, (_, power) => toSuperscripts(power)),
          at: from,
        });
    }
  }
  return typed;
}

/** As `lineAt`, for many offsets that are mostly in order: it counts on from the last. */
function lineCounter(text: string): (offset: number) => number {
  let [at, line] = [0, 1];
  return (offset) => {
    for (; at < offset; at++) if (text[at] === "\n") line += 1;
    for (; at > offset; at--) if (text[at - 1] === "\n") line -= 1;
    return line;
  };
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line += 1;
  return line;
}

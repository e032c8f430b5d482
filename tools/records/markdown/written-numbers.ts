// The numbers of figures, tables and equations, written into Markdown for programs that know no labels.
import { blankOut } from "../outline.ts";
import { CROSS_REFERENCE, KEY } from "./citations.ts";
import { REFERENCE as EQUATION_REFERENCE } from "./equations.ts";
import { partInWords } from "./numbering.ts";
import { readMarkdown } from "./read.ts";
import { replaceSpans, spansIn, withoutCode } from "./spans.ts";
import { nodesUnder } from "./walk.ts";

interface Edit {
  start: number;
  end: number;
  words: string;
}

const REFERENCE = new RegExp(String.raw`\[(-?)${KEY}\](?![([])|${KEY}`, "gu");
const GIVEN_LABEL = /[ \t]*\{#((?:fig|tbl|tab|eq):[^\s{}]{1,99})[^{}]{0,99}\}/gi;

export function withNumbersWritten(markdown: string): string {
  const { tree, partAt, equationNumber } = readMarkdown(markdown);
  const [text, spans] = [withoutCode(markdown), spansIn(markdown)];
  const prose = blankOut(text, spans, "\0");
  const at = (start: number, words: string, length = 0): Edit => ({ start, end: start + length, words });
  const tagAt = (start: number, label: string): Edit[] => {
    const part = partAt(`eq:${label.replace(/^eq:/i, "")}`);
    return part ? [at(start, ` \\tag{${part.number.slice(1, -1)}}`)] : [];
  };
  const captions = nodesUnder(tree).flatMap((node) => {
    if ((node.type !== "image" && node.type !== "table") || !node.part) return [];
    const lead = `${node.part.noun} ${node.part.number}. `;
    if (node.type === "image") return at((node.position?.start.offset ?? 0) + "![".length, lead);
    return at(node.captionAt ?? 0, lead, /^\w*: +/.exec(markdown.slice(node.captionAt))?.[0].length);
  });
  const references = [...prose.matchAll(REFERENCE)].flatMap(({ 0: typed, 1: minus, 2: inBrackets, 3: bare, index }) => {
    const label = inBrackets ?? bare ?? "";
    const part = CROSS_REFERENCE.test(label) ? partAt(label) : undefined;
    return part ? at(index, partInWords(part, prose.slice(0, index), Boolean(minus)), typed.length) : [];
  });
  const labels = [...prose.matchAll(GIVEN_LABEL)].flatMap(({ 0: typed, 1: label = "", index }) => [
    ...(markdown.endsWith("$$", index) ? tagAt(index - "$$".length, label) : []),
    at(index, "", typed.length),
  ]);
  const tags = spans
    .filter((span) => span.kind === "formula" && !span.tex.includes("\\tag"))
    .flatMap(({ start, end }) =>
      [...text.slice(start, end).matchAll(/\\label\s*\{([^{}]*)\}/g)].flatMap(({ 1: label = "", index }) =>
        tagAt(start + index, label),
      ),
    );
  const equationReferences = spans
    .filter(({ kind }) => kind === "reference" || kind === "formula")
    .flatMap(({ kind, start, end }) =>
      [...text.slice(start, end).matchAll(EQUATION_REFERENCE)].flatMap(({ 0: typed, 1: eq, 2: label = "", index }) => {
        const number = equationNumber(label, Boolean(eq));
        return number ? at(start + index, kind === "formula" ? `\\text{${number}}` : number, typed.length) : [];
      }),
    );
  const edits = [...captions, ...references, ...equationReferences, ...labels, ...tags].sort(
    (a, b) => a.start - b.start,
  );
  return replaceSpans(markdown, edits, ({ words }) => words);
}

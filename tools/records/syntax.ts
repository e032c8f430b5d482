import { Composer, type CST, type Document, Lexer, Parser, type YAMLError } from "yaml";
import type { Problem } from "../core/diagnostic.ts";
import type { Limits } from "../core/generated/types.ts";
import type { Span } from "./front-matter.ts";
import type { Source } from "./source.ts";

export function tooDeep({ depth }: Limits): Problem {
  return {
    rule: "limit-depth",
    message: `The YAML is nested more than ${depth} deep, which is the limit.`,
    mend: "Flatten it, or ask an owner to raise `limits.depth` in ledger.yaml.",
  };
}

/** Parses a span as one YAML document in which every scalar is text. Its offsets are those of the source. */
export function parseYaml(source: Source, span: Span, limits: Limits): Document.Parsed | undefined {
  const control = source.text.slice(span.start, span.end).search(/[^\t\n -\uffff]/);
  if (control >= 0) {
    source.report(span.start + control, {
      rule: "encoding",
      message: "The line holds a control character, such as a terminal's colour code.",
      mend: "Remove it.",
    });
    return undefined;
  }
  const tokens = tokenise(source, span, limits);
  if (!tokens) return undefined;
  // The library's own check of duplicate keys is quadratic, and knows nothing of letter case.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  const [document, second] = composer.compose(tokens, true, span.end);
  if (second?.contents && second.contents.range[0] < second.contents.range[1]) {
    source.report(second.range[0], {
      rule: "yaml-syntax",
      message: "A second YAML document starts here.",
      mend: "Remove the `---` or `...` line that divides the keys.",
    });
    return undefined;
  }
  if (!document) return undefined;
  const faults = [...document.errors, ...document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED")];
  reportFaults(source, span, faults);
  return faults.length === 0 ? document : undefined;
}

/** Feeds the parser by hand, to stop at the depth limit before anything recurses. */
function tokenise(source: Source, { start, end }: Span, limits: Limits): CST.Token[] | undefined {
  const parser = new Parser();
  parser.offset = start;
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(source.text.slice(start, end))) {
    tokens.push(...parser.next(lexeme));
    // Beside the collections, the stack holds the document and a scalar.
    if (parser.stack.length > limits.depth + 2) {
      source.report(parser.offset - 1, tooDeep(limits));
      return undefined;
    }
  }
  return [...tokens, ...parser.end()];
}

/** One slip upsets the parser several times over, so each line is reported once. */
function reportFaults(source: Source, span: Span, faults: YAMLError[]): void {
  const lines = new Set<number>();
  for (const fault of faults) {
    const offset = Math.min(placeOf(fault, source, span), span.end - 1);
    const { line, excerpt } = source.at(offset);
    if (lines.has(line)) continue;
    lines.add(line);
    source.report(offset, { rule: "yaml-syntax", ...explainFault(fault, excerpt) });
  }
}

/** The parser notices an open quote where the text runs out; the slip is where it was opened. */
function placeOf({ message, pos }: YAMLError, source: Source, span: Span): number {
  const quote = /^Missing closing (["'])quote/.exec(message)?.[1];
  return Math.max(quote ? source.text.lastIndexOf(quote, pos[0] - 1) : pos[0], span.start);
}

export function explainFault({ code, message }: YAMLError, line: string): Omit<Problem, "rule"> {
  const [, key, value = ""] = /^[\s-]*([\w-]+): +(\S.*)$/.exec(line) ?? [];
  const quoteIt = `Put the value in quotes: ${key ?? "key"}: ${JSON.stringify(value.trimEnd() || "text")}`;
  if (code === "TAB_AS_INDENT" || /^ *\t/.test(line)) {
    return { message: "The line is indented with a tab.", mend: "Indent with spaces." };
  }
  if (/^[ -]*(?:[\w-]+:)?\u00a0/.test(line)) {
    return { message: "The line holds a no-break space where YAML needs a plain one.", mend: "Type its spaces again." };
  }
  if (line.startsWith("```")) {
    return { message: "A Markdown code fence is not YAML.", mend: "Remove the lines of backticks." };
  }
  if (/^(?:<{7}|={7}|>{7})/.test(line)) {
    return { message: "The line is a marker of a merge conflict.", mend: "Keep one side, and remove the markers." };
  }
  if (code === "BAD_DQ_ESCAPE") {
    return { message: "Inside double quotes a backslash starts an escape.", mend: "Use single quotes." };
  }
  if (message.startsWith("Missing closing")) {
    return { message: "A quote is never closed.", mend: "Close it at the end of the value." };
  }
  if (/^[^[{"'].*:(?: |$)/.test(value)) {
    return { message: "The value holds a colon, which YAML takes for the end of another key.", mend: quoteIt };
  }
  if (/^[@`%!|>*&,-]/.test(value) || (code === "UNEXPECTED_TOKEN" && /^["'[{]/.test(value))) {
    return { message: `The value starts with ${value[0]}, which has a meaning in YAML.`, mend: quoteIt };
  }
  if (/^[\s-]*[\w-]+:[^\s/]/.test(line)) {
    return { message: "The colon after the key has no space after it.", mend: "Write `key: value`." };
  }
  return {
    message: `The YAML cannot be read: ${message.slice(0, 120)}.`,
    mend: "Write `key: value`, line up the keys of one mapping, and close every bracket opened on or above this line.",
  };
}

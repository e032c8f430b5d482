import { valueAsText } from "./numbers.ts";
import { filledFormula, type Values } from "./read.ts";
import { lineBefore, replaceSpans, spansIn } from "./spans.ts";

/**
 * Markdown with its quotes filled in, which other programs read as Gatebook does: formulas stand between dollars, and
 * prices are escaped. `plain` makes a value plain text.
 */
export function portableMarkdown(markdown: string, values: Values, plain: (text: string) => string): string {
  return replaceSpans(markdown, spansIn(markdown), (span) => {
    const typed = markdown.slice(span.start, span.end);
    if (span.kind === "quote") {
      const found = values(span.name);
      return found && plain(valueAsText(found.value, span.figures));
    }
    if (span.kind !== "formula") return typed === "$" ? "\\$" : typed;
    const { tex } = filledFormula(typed.replace(/^(?:\$\$?|\\[([])|(?:\$\$?|\\[)\]])$/g, ""), values);
    const isInTable = /^[\s>]*\|/.test(lineBefore(markdown, span.start));
    const barless = isInTable ? tex.replace(/\\?\|/g, (bar) => (bar === "|" ? "\\vert{}" : "\\Vert{}")) : tex;
    return span.isDisplay ? `$$${barless}$$` : `$${barless.trim()}$`;
  });
}

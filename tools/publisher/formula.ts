// TeX to MathML. Temml writes the part of MathML that Chromium has too: bold and blackboard letters as their own
// characters, and boxes and alignment as styles.
import temml from "temml";
import { withJournalCommands } from "../records/markdown/journal-commands.ts";
import { isFormulaInBounds } from "../records/markdown/limits.ts";
import { spansIn } from "../records/markdown/spans.ts";

/** An inline formula breaks after its operators. From this length of TeX on, a piece may not fit a phone, and must scroll. */
const MAY_BE_WIDE = 30;

/** A broken formula is shown as it was typed. */
export function formulaHtml(tex: string, displayMode: boolean): string {
  try {
    // These two would write to the console.
    if (/\\(?:(?:err)?message|show)(?![a-zA-Z])/.test(tex)) throw new Error("This is not mathematics.");
    if (!isFormulaInBounds(tex)) throw new Error("This could take too long.");
    const html = temml.renderToString(tex, {
      displayMode,
      wrap: "tex",
      throwOnError: true,
      trust: false,
      maxSize: [20, 200],
    });
    return displayMode || tex.length < MAY_BE_WIDE ? html : `<span class="long-formula" tabindex="0">${html}</span>`;
  } catch {
    return `<code class="broken-formula" title="This formula cannot be read">${escaped(tex)}</code>`;
  }
}

/** A title or another single line. Only its formulas are markup. */
export function partsOfLine(text: string): ({ text: string } | { html: string })[] {
  const formulas = spansIn(text).filter((span) => span.kind === "formula");
  return [
    ...formulas.flatMap(({ start, tex }, index) => [
      { text: text.slice(formulas[index - 1]?.end ?? 0, start) },
      { html: formulaHtml(withJournalCommands(tex), false) },
    ]),
    { text: text.slice(formulas.at(-1)?.end ?? 0) },
  ];
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}

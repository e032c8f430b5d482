import { quotableInWords, valuesOf } from "../conveyor/quotes.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { readMarkdown } from "../records/markdown/read.ts";
import { quotesIn } from "../records/markdown/spans.ts";
import { lineAt, numbersOf, tracedInWords } from "../records/markdown/typed-numbers.ts";
import type { ParsedFile } from "./parsed-file.ts";
import type { State } from "./state.ts";

const MOST_LISTED = 30;

/** Warns of a draft's quotes and labels that name nothing, and of its typed numbers. No entry holds these warnings. */
export function numberWarnings(path: string, { change, prose }: ParsedFile, after: State): Diagnostic[] {
  const [idea, text] = [after.ideas.get(change.subject), prose?.[0]?.text];
  if (change.kind !== "draft" || !idea || !text) return [];
  const [file, values] = [`ledger/${path}`, valuesOf(after, idea)];
  const quotes = quotesIn(text)
    .filter(({ name }) => !values(name))
    .slice(0, MOST_LISTED)
    .map(
      ({ name, start }): Diagnostic => ({
        rule: "unknown-quote",
        level: "warning",
        file,
        line: lineAt(text, start),
        message: `{{${name}}} names no computed number`,
        mend: quotableInWords(after, idea, name),
      }),
    );
  const unread = readMarkdown(text)
    .warnings.slice(0, MOST_LISTED)
    .map(
      (warning): Diagnostic => ({
        rule: "draft-markup",
        level: "warning",
        file,
        line: lineAt(text, Math.max(0, text.indexOf(/^[@\\]\S+/.exec(warning)?.[0] ?? ""))),
        message: warning.replace(/\.$/, ""),
        mend: "Mend it, or the page and the paper will show the fault.",
      }),
    );
  const unknown = [...quotes, ...unread];
  const numbers = numbersOf(text, values);
  const [first] = numbers.typed;
  if (!first) return unknown;
  const listed = numbers.typed.slice(0, MOST_LISTED).map(({ text: typed, line }) => `${typed} (line ${line})`);
  const more = numbers.typed.length > MOST_LISTED ? `, and ${numbers.typed.length - MOST_LISTED} more` : "";
  return [
    ...unknown,
    {
      rule: "typed-numbers",
      level: "warning",
      file,
      line: first.line,
      message: `${tracedInWords(numbers)}; these are typed: ${listed.join(", ")}${more}`,
      mend: "Quote a computed number as {{test.fact}}, or cite the number's source in its sentence. A typed number blocks nothing.",
    },
  ];
}

import type { Diagnostic, Problem } from "./diagnostic.ts";

/** Keeps untrusted text, such as a file name, from starting a line of its own. */
export function oneLine(text: string): string {
  return text.replaceAll("\n", "\\n");
}

const NAMES =
  /^(?:Gatebook|Python|Node|Typst|Docker|Podman|Crossref|Gitea|Claude|Codex|Gemini|Google|Anthropic|Ollama)\b/;

/** A message as it follows `error:`. One that is thrown is written as a sentence, since it is also shown alone. */
export function asClause(message: string): string {
  const opened = NAMES.test(message)
    ? message
    : message.replace(/^(?:A|[A-Z][a-z]+)(?=,? )/, (word) => word.toLowerCase());
  return opened.replace(/(?<!\.)\.$/, "");
}

/** `file:line`. A problem with a submission as a whole has no place, though its `file` says `ledger/`. */
export function placeOf({ file, line = 1 }: Partial<Diagnostic>): string | undefined {
  return file && !/^ledger\/?$/.test(file) ? `${file}:${line}` : undefined;
}

export function renderDiagnostic(diagnostic: Problem & Partial<Diagnostic>): string {
  const { level = "error", rule, line = 1, excerpt, message, mend } = diagnostic;
  const place = placeOf(diagnostic);
  return [
    `${place ? `${oneLine(place)}: ` : ""}${level}: ${asClause(message).replaceAll("\n", "\n  > ")} [${rule}]`,
    ...(excerpt ? [`  ${line} | ${oneLine(excerpt)}`] : []),
    ...(mend ? [`  mend: ${oneLine(mend)}`] : []),
  ].join("\n");
}

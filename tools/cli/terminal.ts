import type { Diagnostic, Problem } from "../core/diagnostic.ts";

/** Controls, which a terminal obeys, and the marks that reorder text on the screen. Tab and line feed pass. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out what could take over the terminal. The spelling is JSON's, so JSON stays JSON and means the same. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Keeps untrusted text, such as a file name, from starting a line of its own. */
export function oneLine(text: string): string {
  return text.replaceAll("\n", "\\n");
}

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  if (text) stream.write(`${printable(text)}\n`);
}

export function renderDiagnostic(diagnostic: Problem & Partial<Diagnostic>): string {
  const { level = "error", rule, file, line = 1, excerpt, message, mend } = diagnostic;
  const place = file ? `${oneLine(file)}:${line}: ` : "";
  return [
    `${place}${level}: ${message.replaceAll("\n", "\n  > ")} [${rule}]`,
    ...(excerpt ? [`  ${line} | ${oneLine(excerpt)}`] : []),
    ...(mend ? [`  mend: ${oneLine(mend)}`] : []),
  ].join("\n");
}

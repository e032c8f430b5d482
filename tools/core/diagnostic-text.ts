import type { Diagnostic, Problem } from "./diagnostic.ts";

/** Keeps untrusted text, such as a file name, from starting a line of its own. */
export function oneLine(text: string): string {
  return text.replaceAll("\n", "\\n");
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

import type { Diagnostic } from "../core/diagnostic.ts";
import { annotationOf, isOnActions } from "../github/actions.ts";
import { eraseProgress } from "./progress-line.ts";

export { oneLine, renderDiagnostic } from "../core/diagnostic-text.ts";

/** Controls, which a terminal obeys, and the marks that reorder text on the screen. Tab and line feed pass. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** A GitHub Actions runner obeys a line that starts with `::`, and `##[` anywhere. */
const WORKFLOW_COMMAND = /:(?=:)(?<=^[^\S\n]*:)|#(?=#\[)/gm;

/** Spells out what could take over the terminal. The spelling is JSON's, so JSON stays JSON and means the same. */
export function printable(text: string): string {
  const spelt = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const safe = text.replace(UNPRINTABLE, spelt);
  return isOnActions() ? safe.replace(WORKFLOW_COMMAND, spelt) : safe;
}

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  eraseProgress();
  if (text) stream.write(`${printable(text)}\n`);
}

/** The only workflow commands that Gatebook prints. */
export function annotate(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) process.stdout.write(`${annotationOf(diagnostic).replace(UNPRINTABLE, " ")}\n`);
}

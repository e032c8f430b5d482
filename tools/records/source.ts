import { LineCounter } from "yaml";
import type { Diagnostic, Level, Problem } from "../core/diagnostic.ts";
import type { Limits } from "../core/generated/types.ts";
import { readText } from "./text.ts";

const MOST_DIAGNOSTICS = 100;
const EXCERPT_LENGTH = 200;

/** A file's text, and the diagnostics gathered while reading it. */
export class Source {
  readonly #lines = new LineCounter();
  readonly #found = new Map<string, Diagnostic>();

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    this.#lines.addNewLine(0);
    for (const { index } of text.matchAll(/\n/g)) this.#lines.addNewLine(index + 1);
  }

  at(offset: number): { line: number; excerpt: string } {
    const { line, col } = this.#lines.linePos(offset);
    const start = offset - col + 1;
    const [excerpt = ""] = this.text.slice(start, start + EXCERPT_LENGTH).split("\n", 1);
    return { line, excerpt: excerpt.toWellFormed() };
  }

  report(offset: number, problem: Problem, level: Level = "error"): void {
    // Warnings stop early, so that they can never crowd out an error.
    if (this.#found.size >= (level === "error" ? MOST_DIAGNOSTICS : MOST_DIAGNOSTICS / 2)) return;
    const place = this.at(offset);
    this.#found.set(`${place.line} ${problem.message}`, { ...problem, level, file: this.file, ...place });
  }

  get diagnostics(): Diagnostic[] {
    return [...this.#found.values()].sort((one, other) => one.line - other.line);
  }
}

export function openSource(
  file: string,
  bytes: Uint8Array,
  limits: Limits,
): { source?: Source; diagnostics: Diagnostic[] } {
  if (bytes.length > limits.recordKiB * 1024) {
    const problem = {
      rule: "limit-size",
      message: `The file is ${Math.ceil(bytes.length / 1024)} KiB, and the limit is ${limits.recordKiB} KiB.`,
      mend: "Move data to a file under evidence/, or ask an owner to raise `limits.recordKiB` in ledger.yaml.",
    };
    return { diagnostics: [{ ...problem, level: "error", file, line: 1 }] };
  }
  const { text, diagnostics } = readText(file, bytes);
  return text === undefined ? { diagnostics } : { source: new Source(file, text), diagnostics };
}

import type { Diagnostic, Problem } from "../core/diagnostic.ts";
import { oneLine, renderDiagnostic } from "../core/diagnostic-text.ts";
import { LEDGER } from "../store/log-files.ts";

/** What became of one submission. */
export interface Result {
  source: string;
  result: "landed" | "refused" | "waiting";
  ids: string[];
  diagnostics: Diagnostic[];
  /** What it changed in the research: the message of its commit. */
  news?: string;
  /** It had landed before, and nothing was added to the log. */
  repeat?: true;
  /** The number of the pull request that it came from. */
  pull?: number;
  /** Where a guest's work was sent. It has been checked, and has yet to land. */
  submitted?: string;
  /** The direct commit that brought it, and that has been undone. */
  reverted?: string;
}

/** What one run of the reducer did, or for `check` would do. */
export interface Reduction {
  submissions: Result[];
  notices: string[];
  /** The log's size afterwards. */
  size: number;
}

export function refusal(source: string, problem: Problem, file = LEDGER): Result {
  return { source, result: "refused", ids: [], diagnostics: [{ ...problem, level: "error", file, line: 1 }] };
}

export function waiting(source: string, problem: Problem, file = LEDGER): Result {
  return { source, result: "waiting", ids: [], diagnostics: [{ ...problem, level: "wait", file, line: 1 }] };
}

const WORDS = {
  did: { landed: "landed", refused: "refused", waiting: "waiting" },
  would: { landed: "would land", refused: "would be refused", waiting: "would wait" },
};

export type Tense = keyof typeof WORDS;

export function reductionInWords({ submissions, notices }: Omit<Reduction, "size">, tense: Tense): string {
  const results = submissions.length > 0 ? submissions.map((result) => render(result, tense)) : ["Nothing to land."];
  return [...results, ...notices.map(oneLine)].join("\n");
}

function render({ source, result, ids, diagnostics, news = "", repeat }: Result, tense: Tense): string {
  const verb = repeat ? "had landed before" : WORDS[tense][result];
  return [
    `${oneLine(source)}: ${verb}${ids.length > 0 ? ` as ${ids.join(", ")}` : ""}`,
    ...news.split("\n").flatMap((line) => (line.startsWith("- ") ? `  ${line.slice(2)}` : [])),
    ...diagnostics.map(renderDiagnostic),
  ].join("\n");
}

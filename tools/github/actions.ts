// What a step of a workflow is told, and how it answers: annotations, a summary and outputs.

import { appendFileSync, readFileSync } from "node:fs";
import type { Diagnostic } from "../core/diagnostic.ts";
import { placeOf } from "../core/diagnostic-text.ts";
import type { PullData } from "./forge.ts";

const LEVELS = { error: "error", wait: "notice", warning: "warning" };

export function isOnActions(): boolean {
  return process.env.GITHUB_ACTIONS === "true";
}

/** The pull request that started this workflow, if one did. */
export function pullOfEvent(): PullData | undefined {
  const { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: file } = process.env;
  return name === "pull_request" && file ? JSON.parse(readFileSync(file, "utf8")).pull_request : undefined;
}

/** A workflow command on one line, which none of its values can end or add to. */
export function annotationOf({ level, file, line, rule, message, mend }: Diagnostic): string {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  const property = (text: string): string => escaped(text, /[%\r\n:,]/g);
  const place = `${placeOf({ file }) ? `file=${property(file)},line=${line},` : ""}title=${property(rule)}`;
  return `::${LEVELS[level]} ${place}::${escaped(`${message}\n${mend}`, /[%\r\n]/g)}`;
}

export function addSummary(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file) appendFileSync(file, markdown);
}

/** No value may hold a line feed. */
export function setOutputs(outputs: Record<string, string>): void {
  const file = process.env.GITHUB_OUTPUT;
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  if (file) appendFileSync(file, lines.join(""));
}

import type { Diagnostic } from "../core/diagnostic.ts";
import { readMarkdown } from "../records/markdown/read.ts";
import type { ParsedFile } from "./parsed-file.ts";

/** A shorter text can be past the limits only by its nesting, and is not worth parsing at every landing. */
const LEAST_LENGTH = 2000;

/** Warns of a text that pages and exports will not read as Markdown. No entry holds this warning. */
export function plainTextWarnings(path: string, { prose }: ParsedFile): Diagnostic[] {
  const { text = "", line = 1 } = prose?.at(-1) ?? {};
  const excess = text.length >= LEAST_LENGTH && readMarkdown(text).excess;
  if (!excess) return [];
  const message = `this will be shown as plain text, since it ${excess}`;
  const mend = "Put data and program output in a fenced block of code, or in a file under ledger/evidence/.";
  return [{ rule: "plain-text", level: "warning", file: `ledger/${path}`, line, message, mend }];
}

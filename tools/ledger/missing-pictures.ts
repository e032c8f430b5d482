import type { Diagnostic } from "../core/diagnostic.ts";
import { evidenceAt } from "../records/markdown/evidence.ts";
import { readMarkdown } from "../records/markdown/read.ts";
import { lineAt } from "../records/markdown/typed-numbers.ts";
import { nodesUnder } from "../records/markdown/walk.ts";
import type { ParsedFile } from "./parsed-file.ts";
import type { State } from "./state.ts";

const MOST_LISTED = 30;
/** A picture on the web, or a replayed figure. */
const NOT_A_FILE = /^[a-z]+:/i;

/** Warns of each picture in a record's text that the ledger will not have. No entry holds these warnings. */
export function missingPictures(path: string, { prose }: ParsedFile, after: State): Diagnostic[] {
  const { text = "", line = 1 } = prose?.at(-1) ?? {};
  if (!text.includes("![")) return [];
  const targets = new Set(
    nodesUnder(readMarkdown(text).tree).flatMap((node) => (node.type === "image" ? node.url : [])),
  );
  return [...targets]
    .filter((target) => !NOT_A_FILE.test(target) && after.files.get(evidenceAt(target) ?? "")?.redacted !== false)
    .slice(0, MOST_LISTED)
    .map((target) => ({
      rule: "missing-picture",
      level: "warning",
      file: `ledger/${path}`,
      line: line - 1 + lineAt(text, Math.max(0, text.indexOf(target))),
      message: `the ledger has no picture ${target}`,
      mend: "Add the file under ledger/evidence/, and name it as evidence/<file>. Until then, the page says that it is missing.",
    }));
}

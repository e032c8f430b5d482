// Reads what is to be imported, and leaves out what its author's tools would not publish.
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { stringify } from "yaml";
import { type Diagnostic, GatebookError, wrongCall } from "../core/diagnostic.ts";
import { policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { readText } from "../records/text.ts";
import { now } from "../store/clock.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Ledger } from "../store/open.ts";
import { seedOfMarkdown, YAML_COMMENTS } from "./markdown-file.ts";
import { hidesItsFolder, isMarkedPublic, withheldByItself, withoutComments } from "./private.ts";
import { type Seed, type Warn, without } from "./seed.ts";
import { seedsOfTable } from "./table.ts";
import { vaultOf, type Withheld } from "./vault.ts";

export interface SourceOptions {
  /** The column that holds a table's titles. */
  title?: string;
  /** Brings private notes, drafts and comments too. */
  private?: boolean;
  /** Brings templates too. */
  templates?: boolean;
}

/** A note that was not brought, or the comments of one that was. */
export interface LeftOut {
  /** From the source's folder. */
  path: string;
  kind: Withheld["kind"] | "comments";
  why: string;
}

export interface Source {
  folder: string;
  /** The files that its notes may link to, from `folder`. */
  paths: string[];
  seeds: Seed[];
  leftOut: LeftOut[];
  /** Whether a file that a note links to may be copied. */
  mayAttach(path: string): boolean;
}

export const MARKDOWN = /\.(md|markdown|mdown)$/i;
const TABLE = /\.(csv|tsv|txt|ya?ml|json)$/i;
const MEND = "Name a folder of Markdown notes, one note, or a CSV or YAML list.";

export function readSource(
  { root, state }: Ledger,
  source: string,
  options: SourceOptions,
  warn: Warn,
  diagnostics: Diagnostic[],
): Source {
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats) throw wrongCall(`There is nothing at ${source}.`, MEND);
  if (!stats.isDirectory() && !MARKDOWN.test(source) && !TABLE.test(source))
    throw wrongCall(`${source} is not a kind of file that can be imported.`, MEND);
  const textOf = (file: string): string | undefined =>
    textWithin(file, policyOf(state).limits.evidenceMiB, diagnostics);
  const folder = stats.isDirectory() ? source : dirname(source);
  if (stats.isFile() && TABLE.test(source)) {
    const text = textOf(source);
    const seeds = text === undefined ? [] : seedsOfTable(source, text, warn, options.title);
    return { folder, paths: [], seeds, leftOut: [], mayAttach: () => false };
  }

  const vault = vaultOf(folder, join(root, fromRoot("")), stats.isFile());
  const isNote = (path: string): boolean => MARKDOWN.test(path) && !path.startsWith("../");
  const paths = stats.isDirectory() ? vault.paths.filter(isNote) : [basename(source)];
  if (!paths.length)
    throw new GatebookError({ rule: "import", message: `${source} holds no Markdown note.`, mend: MEND });
  const notes = paths.flatMap((path) => {
    const text = textOf(join(folder, path));
    return text === undefined ? [] : { path, text };
  });
  const hidden = notes.filter(({ path, text }) => hidesItsFolder(path, text)).map(({ path }) => posix.dirname(path));
  const byPlace = (path: string): Withheld | undefined =>
    hidden.some((each) => each === "." || path.startsWith(`${each}/`))
      ? { kind: "private", why: "its section's cascade makes it a draft" }
      : vault.withheld(path);
  const isKeptBack = (found: Withheld | undefined): boolean =>
    found !== undefined && !(found.kind === "private" ? options.private : options.templates);

  const [leftOut, time] = [[] as LeftOut[], now()];
  const brought = notes.filter(({ path, text }) => {
    const reasons = [byPlace(path), withheldByItself(text, time, vault.isOptIn)];
    const reason = reasons.find(isKeptBack);
    if (reason) leftOut.push({ path, ...reason });
    return !reason;
  });
  const unmarked = brought.filter(({ text }) => !isMarkedPublic(text));
  if (unmarked[0] && unmarked.length < brought.length && !options.private)
    warn(
      { file: join(folder, unmarked[0].path), line: 1 },
      `other notes say that they are published, and this one does not; ${counted(unmarked.length, "such note")} came in`,
      "If you publish only the marked notes, delete the others from ledger/inbox/ before you reduce.",
    );
  const seeds = brought.map(({ path, text }) =>
    options.private
      ? seedOfMarkdown(path, join(folder, path), text, warn)
      : publicSeed(folder, path, text, warn, leftOut),
  );
  const mayAttach = (path: string): boolean => Boolean(options.private) || byPlace(path)?.kind !== "private";
  return { folder, paths: vault.paths, seeds, leftOut, mayAttach };
}

function publicSeed(folder: string, path: string, whole: string, warn: Warn, leftOut: LeftOut[]): Seed {
  const file = join(folder, path);
  const { text, lines, unclosed } = withoutComments(whole);
  if (unclosed)
    warn(
      { file, line: unclosed },
      "a comment opens here and is never closed, so the rest of the note is left out",
      "Close it, or put its opening mark between backticks.",
    );
  const seed = seedOfMarkdown(path, file, text, warn);
  const count = lines.length + [seed.fields[YAML_COMMENTS] ?? []].flat().length;
  if (count) leftOut.push({ path, kind: "comments", why: `it has ${counted(count, "comment")}` });
  if (count === lines.length) return seed;
  const fields = without(seed.fields, YAML_COMMENTS);
  return { ...seed, fields, written: stringify(fields) };
}

function textWithin(file: string, mostMiB: number, diagnostics: Diagnostic[]): string | undefined {
  if (statSync(file).size > mostMiB * 2 ** 20) {
    const message = `it is over the limit of ${mostMiB} MiB`;
    diagnostics.push({ rule: "limit", level: "error", file, line: 1, message, mend: "Split it." });
    return undefined;
  }
  const read = readText(file, readFileSync(file));
  diagnostics.push(...read.diagnostics);
  return read.text;
}

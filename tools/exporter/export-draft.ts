import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { textLacks } from "../conveyor/readiness.ts";
import { draftPath, type Idea } from "../conveyor/state.ts";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { sha256Hex } from "../log/digest.ts";
import { outlineOf } from "../records/outline.ts";
import { appendixOf, filledDraft } from "../report/hand-in.ts";
import { CHECKPOINT, fromRoot } from "../store/log-files.ts";
import type { Ledger } from "../store/open.ts";
import { figurePath, READER, tame } from "./document.ts";
import { pandoc } from "./pandoc.ts";

export const EXTENSIONS = { markdown: "md", latex: "tex", docx: "docx", pdf: "pdf" };
export type Format = keyof typeof EXTENSIONS;

/** Paths are absolute. */
export interface ExportOptions {
  format: Format;
  /** Markdown with no `out` is only given back. */
  out?: string;
  /** A pandoc template, or for DOCX a reference document. */
  template?: string;
  bibliography?: string;
  appendix?: boolean;
  /** The page limit. */
  pages?: number;
}

export interface Exported {
  markdown: string;
  pages: number | null;
  warnings: string[];
}

export function exportDraft(ledger: Ledger, idea: Idea, options: ExportOptions): Exported {
  const { state, read } = ledger;
  const draft = filledDraft(state, idea, landedDraft(ledger, idea));
  const markdown = options.appendix
    ? `${draft.trimEnd()}\n\n${appendixOf(state, idea, String(read(CHECKPOINT)))}`
    : draft;
  const warnings = [
    ...(idea.lifecycle === "proposal-ready" ? [] : [`${idea.id} is ${idea.lifecycle}, not proposal-ready.`]),
    ...textLacks(state, idea).map((lack) => `In the text, ${lack}.`),
  ];
  const { format, out, pages: limit } = options;
  const made =
    format === "markdown" || !out ? asMarkdown(ledger, markdown, out) : throughPandoc(ledger, markdown, out, options);
  if (limit && made.pages && made.pages > limit)
    warnings.push(
      `It has ${made.pages} pages${options.appendix ? " with its appendix" : ""}, and the limit is ${limit}.`,
    );
  if (limit && format !== "pdf" && format !== "markdown")
    warnings.push(`Only a PDF's pages can be counted against the limit of ${limit}.`);
  return { markdown, pages: made.pages, warnings: [...warnings, ...made.warnings] };
}

/** What is handed in is the text that the ledger's gates and panels are about. */
function landedDraft({ read }: Ledger, { id, draft }: Idea): string {
  const file = fromRoot(draftPath(id));
  if (!draft)
    throw new GatebookError({
      rule: "no-draft",
      message: `${id} has no draft.`,
      mend: `R7 writes ${file}, or an owner does. \`gatebook why ${id}\` says what comes first.`,
    });
  const bytes = read(draftPath(id));
  if (bytes && sha256Hex(bytes) === draft.sha256) return bytes.toString();
  throw new GatebookError({
    rule: "unlanded-draft",
    file,
    message: "This draft has changes that have not landed.",
    mend: "Reduce them, or undo them with `git restore`.",
  });
}

function asMarkdown(ledger: Ledger, markdown: string, out: string | undefined): Omit<Exported, "markdown"> {
  const figures = new Set<string>();
  const text = markdown.replace(/(?<=\]\()[^)\s]+/g, (target) => {
    if (!isEvidence(ledger, figurePath(target))) return target;
    figures.add(figurePath(target));
    return encodeURI(figurePath(target));
  });
  if (out) {
    copyFigures(ledger, figures, dirname(out));
    writeFileSync(out, text);
  }
  return { pages: null, warnings: [] };
}

function throughPandoc(
  ledger: Ledger,
  markdown: string,
  out: string,
  options: ExportOptions,
): Omit<Exported, "markdown"> {
  const { format } = options;
  const text = withoutComments(markdown);
  const flags = flagsFor(options, text);
  const folder = mkdtempSync(join(tmpdir(), "gatebook-export-"));
  try {
    const parsed = pandoc(["--from", READER, "--to", "json"], text, folder).output;
    const { tree, figures, warnings } = tame(JSON.parse(parsed), format !== "docx", (path) => isEvidence(ledger, path));
    copyFigures(ledger, figures, folder);
    const file = `draft.${EXTENSIONS[format]}`;
    const { log } = pandoc(
      ["--from", "json", "--standalone", "--output", file, ...flags],
      JSON.stringify(tree),
      folder,
    );
    copyFigures(ledger, format === "latex" ? figures : [], dirname(out));
    copyFileSync(join(folder, file), out);
    const pages = [...log.replaceAll("\n", "").matchAll(/Output written on .*?\((\d+) pages?/g)].at(-1)?.[1];
    return {
      pages: pages ? Number(pages) : null,
      warnings: [...warnings, ...new Set(log.match(/(?<=^\[WARNING\] ).*/gm))],
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function withoutComments(markdown: string): string {
  const { comments } = outlineOf(markdown);
  return [0, ...comments.map(({ end }) => end)].map((from, at) => markdown.slice(from, comments[at]?.start)).join("");
}

function flagsFor({ format, template, bibliography }: ExportOptions, markdown: string): string[] {
  const missing = [template, bibliography].find((file) => file && !existsSync(file));
  if (missing) throw wrongCall(`There is no file ${missing}.`, "Correct the flag, or `export` in ledger.yaml.");
  // A draft's only top heading is its title.
  const [top, ...others] = outlineOf(markdown).headings.filter(({ depth }) => depth === 1);
  const isTitled = top && others.length === 0 && !markdown.slice(0, top.start).trim();
  return [
    isTitled ? ["--shift-heading-level-by=-1"] : [],
    template
      ? [format === "docx" ? "--reference-doc" : "--template", template]
      : ["--variable", "geometry:margin=25mm"],
    bibliography ? ["--citeproc", "--bibliography", bibliography] : [],
    // The engine's log is where the count of pages stands.
    format === "pdf" ? ["--pdf-engine", "xelatex", "--verbose"] : [],
  ].flat();
}

function isEvidence({ state }: Ledger, path: string): boolean {
  return path.startsWith("evidence/") && state.files.get(path)?.redacted === false;
}

/** Also makes the folder. A figure keeps its path under `evidence/`. */
function copyFigures({ read }: Ledger, figures: Iterable<string>, folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const path of figures) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), read(path) ?? "");
  }
}

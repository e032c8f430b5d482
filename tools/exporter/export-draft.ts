import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Root } from "mdast";
import { quotableInWords, valuesOf } from "../conveyor/quotes.ts";
import { textLacks } from "../conveyor/readiness.ts";
import { draftPath, type Idea } from "../conveyor/state.ts";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { sha256Hex } from "../log/digest.ts";
import { figuresPlaced } from "../records/markdown/numbering.ts";
import { portableMarkdown } from "../records/markdown/portable.ts";
import { plainTextWarning } from "../records/markdown/read.ts";
import { quotesIn } from "../records/markdown/spans.ts";
import { nodesUnder } from "../records/markdown/walk.ts";
import { withNumbersWritten } from "../records/markdown/written-numbers.ts";
import { appendixOf } from "../report/appendix.ts";
import { citedWorks, withList, withReferences } from "../report/citations.ts";
import { filledDraft } from "../report/hand-in.ts";
import { plain } from "../report/markdown.ts";
import { CHECKPOINT, fromRoot } from "../store/log-files.ts";
import type { Ledger } from "../store/open.ts";
import { type Bibliography, bibliographyFor } from "./bibliography.ts";
import { PandocDocument, type Target } from "./document.ts";
import { draftPdf, isTypstTemplate } from "./draft-pdf.ts";
import { pandoc } from "./pandoc.ts";
import { Pictures } from "./pictures.ts";
import { copyFonts, preambleFor } from "./preamble.ts";
import { proposalTree } from "./proposal.ts";
import { RefusedFormulas } from "./refused-formulas.ts";
import type { Typeset } from "./typst/pdf.ts";

export const EXTENSIONS = { markdown: "md", latex: "tex", docx: "docx", pdf: "pdf" };
export type Format = keyof typeof EXTENSIONS;

/** Paths are absolute. */
export interface ExportOptions {
  format: Format;
  /** Markdown with no `out` is only given back. */
  out?: string;
  /** A Typst template for a PDF, a pandoc template, or for DOCX a reference document. */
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

const ONLY_SVG =
  "Its figures are SVG, which older word processors do not show. With rsvg-convert on the PATH they get bitmaps too.";

type Made = Omit<Exported, "markdown">;

export function exportDraft(ledger: Ledger, idea: Idea, options: ExportOptions): Exported {
  const { state, read } = ledger;
  const [draft, values] = [landedDraft(ledger, idea), valuesOf(state, idea)];
  const appendix = options.appendix ? appendixOf(state, idea, String(read(CHECKPOINT)), draft, read) : "";
  const asText = (): string => {
    const filled = filledDraft(state, idea, withNumbersWritten(withReferences(state, draft, read)));
    return appendix ? `${filled.trimEnd()}\n\n${portableMarkdown(appendix, () => undefined, plain)}` : filled;
  };
  const bibliography = bibliographyFor(citedWorks(state, draft, read), options);
  const reading =
    options.out && usesTypst(options)
      ? undefined
      : proposalTree(bibliography?.bibtex ? withList(draft, "") : withReferences(state, draft, read), values, appendix);
  const unknown = new Set(quotesIn(draft).flatMap(({ name }) => (values(name) ? [] : name)));
  const warnings = [
    ...(idea.lifecycle === "proposal-ready" ? [] : [`${idea.id} is ${idea.lifecycle}, not proposal-ready.`]),
    ...textLacks(state, idea).map((lack) => `In the text, ${lack}.`),
    ...[...unknown].map((name) => `{{${name}}} is left as it was typed. ${quotableInWords(state, idea, name)}`),
    ...(reading?.warnings ?? []),
    ...(reading?.excess ? [plainTextWarning(fromRoot(draftPath(idea.id)), reading.excess)] : []),
  ];
  const { format, out, pages: limit } = options;
  const pictures = new Pictures(ledger, idea, format === "markdown" || format === "docx" ? "svg" : "pdf");
  const made: Made =
    format === "markdown" || !out
      ? asMarkdown(pictures, asText(), out)
      : reading
        ? throughPandoc(pictures, reading.tree, out, format, options, bibliography)
        : written(draftPdf(ledger, idea, draft, { appendix, template: options.template }), out, options);
  if (limit && made.pages && made.pages > limit)
    warnings.push(
      `It has ${made.pages} pages${options.appendix ? " with its appendix" : ""}, and the limit is ${limit}.`,
    );
  if (limit && format !== "pdf" && format !== "markdown")
    warnings.push(`Only a PDF's pages can be counted against the limit of ${limit}.`);
  return {
    // Most callers that ask for a file never read this, and it takes as long as a PDF's typesetting.
    get markdown() {
      return asText();
    },
    pages: made.pages,
    warnings: [...warnings, ...made.warnings],
  };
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

function asMarkdown(pictures: Pictures, markdown: string, out: string | undefined): Made {
  if (!out) {
    const warnings = figuresPlaced(markdown).length
      ? ["Its figures are drawn only with --out, as files beside it."]
      : [];
    return { pages: null, warnings };
  }
  const text = markdown.replace(/(?<=\]\()[^)\s]+/g, (target) => {
    const path = pictures.pathOf(target);
    return path ? encodeURI(path) : target;
  });
  pictures.writeInto(dirname(out));
  writeFileSync(out, text);
  return { pages: null, warnings: [] };
}

function usesTypst({ format, template, bibliography }: ExportOptions): boolean {
  return format === "pdf" && (template ? isTypstTemplate(template) : !bibliography);
}

function written({ pdf, pages, warnings }: Typeset, out: string, options: ExportOptions): Made {
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, pdf);
  const unused = options.bibliography ? ["The bibliography is not used with a Typst template."] : [];
  return { pages, warnings: [...warnings, ...unused] };
}

function throughPandoc(
  pictures: Pictures,
  tree: Root,
  out: string,
  format: Target["format"],
  options: ExportOptions,
  bibliography: Bibliography | undefined,
): Made {
  const file = `draft.${EXTENSIONS[format]}`;
  const args = [
    "--from",
    "json",
    "--standalone",
    "--output",
    file,
    ...flagsFor(options, tree),
    ...(bibliography?.flags ?? []),
  ];
  const folder = mkdtempSync(join(tmpdir(), "gatebook-export-"));
  try {
    const refused = new RefusedFormulas();
    const target: Target = {
      format,
      version: JSON.parse(pandoc(["--from", "markdown", "--to", "json"], "", folder).output)["pandoc-api-version"],
      pathOf: (address) => pictures.pathOf(address),
      bibtex: bibliography?.bibtex,
      isRefused: (tex) => refused.has(tex),
    };
    if (format === "pdf") copyFonts(folder);
    for (;;) {
      const { json, formulas, warnings } = new PandocDocument(tree, target);
      pictures.writeInto(folder);
      const { log, failed } = pandoc(args, json, folder, (failure) => refused.learnFrom(failure, formulas));
      if (failed) continue;
      mkdirSync(dirname(out), { recursive: true });
      if (format === "latex") pictures.writeInto(dirname(out));
      if (bibliography) writeFileSync(bibliography.file, bibliography.text);
      copyFileSync(join(folder, file), out);
      const said = log.match(/(?<=^\[WARNING\] ).*/gm) ?? [];
      const pages = [...log.replaceAll("\n", "").matchAll(/Output written on .*?\((\d+) pages?/g)].at(-1)?.[1];
      return {
        pages: pages ? Number(pages) : null,
        warnings: [
          ...warnings,
          ...new Set(said.map((warning) => (warning.includes("rsvg-convert") ? ONLY_SVG : warning))),
        ],
      };
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function flagsFor({ format, template, bibliography }: ExportOptions, tree: Root): string[] {
  const missing = [template, bibliography].find((file) => file && !existsSync(file));
  if (missing) throw wrongCall(`There is no file ${missing}.`, "Correct the flag, or `export` in ledger.yaml.");
  // A draft's only top heading is its title.
  const [top, ...others] = nodesUnder(tree).filter((node) => node.type === "heading" && node.depth === 1);
  const isTitled = top && others.length === 0 && top === tree.children[0];
  return [
    isTitled ? ["--shift-heading-level-by=-1"] : [],
    template
      ? [format === "docx" ? "--reference-doc" : "--template", template]
      : ["--variable", "geometry:margin=25mm"],
    format === "docx" ? [] : ["--variable", `header-includes=${preambleFor(tree)}`],
    bibliography ? ["--citeproc", "--bibliography", bibliography] : [],
    // The engine's log is where the count of pages stands.
    format === "pdf" ? ["--pdf-engine", "xelatex", "--verbose"] : [],
  ].flat();
}

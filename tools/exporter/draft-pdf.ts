// A draft's PDF by Typst, for `export`, the dashboard and `check`.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { valuesOf } from "../conveyor/quotes.ts";
import { draftPath, type Idea } from "../conveyor/state.ts";
import { policyOf } from "../core/state.ts";
import { figureNamed } from "../records/markdown/numbering.ts";
import { plainTextWarning, readMarkdown } from "../records/markdown/read.ts";
import { withReferences } from "../report/citations.ts";
import { drawingAt } from "../report/figures.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Ledger } from "../store/open.ts";
import { picturePath } from "./pictures.ts";
import { type Typeset, typeset } from "./typst/pdf.ts";

export interface PdfOptions {
  /** Markdown. */
  appendix?: string;
  template?: string;
  /** Whether the draft may show the file at this path under `ledger/`. By default, evidence that has landed. */
  mayShow?(path: string): boolean;
  /** The SVG that holds the place of a figure whose rows have not landed. */
  standIn?: string;
}

const PICTURE = /^evidence\/.*\.(png|jpe?g|svg|pdf)$/i;

export function draftPdf(
  { state, read }: Pick<Ledger, "state" | "read">,
  idea: Idea,
  draft: string,
  { appendix, template, standIn, mayShow = (path) => state.files.get(path)?.redacted === false }: PdfOptions = {},
): Typeset {
  const { name, sections } = policyOf(state);
  const reading = readMarkdown(withReferences(state, draft, read), valuesOf(state, idea));
  const made = typeset({
    draft: reading.tree,
    appendix: appendix ? readMarkdown(appendix).tree : undefined,
    lab: name,
    sections,
    template,
    picture(target) {
      const svg = figureNamed(target) === undefined ? undefined : (drawingAt(state, idea, target, read) ?? standIn);
      if (svg) return Buffer.from(svg);
      const path = picturePath(target);
      return PICTURE.test(path) && mayShow(path) ? read(path) : undefined;
    },
  });
  const plain = reading.excess ? [plainTextWarning(fromRoot(draftPath(idea.id)), reading.excess)] : [];
  return { ...made, warnings: [...plain, ...reading.warnings, ...made.warnings] };
}

export function isTypstTemplate(path: string | undefined): boolean {
  return /\.typ$/i.test(path ?? "");
}

/** The Typst template that `ledger.yaml` names, if it is there. */
export function labsTemplate({ root, state }: Ledger): string | undefined {
  const { template } = policyOf(state).export;
  const path = template && resolve(root, template);
  return path && isTypstTemplate(path) && existsSync(path) ? path : undefined;
}

// A draft's PDF, made in a folder that holds only the templates, two fonts and the draft's pictures.
import { copyFileSync, cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Root } from "mdast";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import { shortened } from "../../core/wording.ts";
import { announce } from "../../progress/steps.ts";
import { wordsOf } from "../../records/markdown/walk.ts";
import { TEMPLATES } from "../../store/templates.ts";
import { copyFonts } from "../preamble.ts";
import { type Code, code, string } from "./code.ts";
import { type Compile, compilerIn, type Fault } from "./compiler.ts";
import { type Surroundings, typstContent } from "./content.ts";
import { templateFor } from "./template.ts";

export interface Paper {
  draft: Root;
  appendix?: Root;
  lab: string;
  /** The lab's sections, which choose the template if the owner gives none. */
  sections: readonly string[];
  /** The path of an owner's `.typ` file. */
  template?: string;
  /** The bytes of a picture that the draft may show. */
  picture(target: string): Uint8Array | undefined;
}

export interface Typeset {
  pdf: Buffer;
  pages: number;
  warnings: string[];
}

const OWNERS_TEMPLATE = "owner.typ";
const PARTS = '#import "parts.typ": *\n';

export function typeset(paper: Paper): Typeset {
  if (paper.template && !existsSync(paper.template))
    throw wrongCall(`There is no file ${paper.template}.`, "Correct the flag, or `export` in ledger.yaml.");
  announce("Typesetting");
  const folder = mkdtempSync(join(tmpdir(), "gatebook-export-"));
  try {
    cpSync(fileURLToPath(new URL("typst", TEMPLATES)), folder, { recursive: true });
    copyFonts(folder);
    if (paper.template) copyFileSync(paper.template, join(folder, OWNERS_TEMPLATE));
    return typesetWith(compilerIn(folder), paper, pictureFiler(paper, folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function typesetWith(compile: Compile, paper: Paper, pictureFile: Surroundings["pictureFile"]): Typeset {
  const warnings = new Set<string>();
  const attempt = (compiles: Surroundings["compiles"]) =>
    compile(sourceOf(paper, { pictureFile, compiles, warn: (warning) => warnings.add(warning) }));
  let made = attempt(() => true);
  // Only after a failure is each formula and picture compiled alone, to find those at fault.
  if ("fault" in made) made = attempt((piece) => "pdf" in compile(`${PARTS}#${piece}`));
  if ("fault" in made) throw failure(made.fault, paper);
  const appendixPages = paper.appendix ? made.pages - Number(made.valueAt("appendix-page")) + 1 : 0;
  if (appendixPages > 1) warnings.add(`The appendix takes ${appendixPages} pages, even in its smallest type.`);
  const missing = missingFromFonts(wordsOf(paper.draft) + (paper.appendix ? wordsOf(paper.appendix) : ""), compile);
  if (missing) warnings.add(`No font on this machine has these characters: ${shortened(missing, 40)}.`);
  return { pdf: made.pdf, pages: made.pages, warnings: [...warnings] };
}

function sourceOf({ draft, appendix, lab, sections, template }: Paper, surroundings: Surroundings): string {
  const { title, body } = typstContent(draft, surroundings);
  const lines: Code[] = [
    code`#import ${string(template ? OWNERS_TEMPLATE : templateFor(sections))}: template`,
    code`#show: defaults.with(title:${title})`,
    code`#template(title:${title},lab:${string(lab)},${body})`,
    ...(appendix ? [code`#appendix(${typstContent(appendix, surroundings).body})`] : []),
  ];
  return PARTS + lines.join("\n");
}

/** A picture's file has no extension, so Typst tells its format from its bytes. */
function pictureFiler({ picture }: Paper, folder: string): Surroundings["pictureFile"] {
  const files = new Map<string, string>();
  return (target) => {
    const bytes = files.has(target) ? undefined : picture(target);
    if (bytes) {
      const file = `picture-${files.size}`;
      writeFileSync(join(folder, file), bytes);
      files.set(target, file);
    }
    return files.get(target);
  };
}

/** Typst draws an empty box for such a character and says nothing, except in PDF/A, where that is an error. */
function missingFromFonts(text: string, compile: Compile): string {
  const areShown = (characters: string[]): boolean =>
    "pdf" in compile(`#set document(date:datetime(year:2000,month:1,day:1))\n#${string(characters.join(" "))}`, "a-2b");
  const unusual = [...new Set(text.match(/(?![\0-\u017f])[\p{L}\p{N}\p{S}]/gu))];
  if (unusual.length === 0 || areShown(unusual)) return "";
  return unusual
    .slice(0, 200)
    .filter((character) => !areShown([character]))
    .join(" ");
}

function failure({ message, file, line }: Fault, { template }: Paper): GatebookError {
  return new GatebookError({
    rule: "typst",
    ...(template && { file: template, line: file === OWNERS_TEMPLATE ? line : undefined }),
    message: `Typst failed: ${shortened(message, 200)}`,
    mend: "A template must define `template(title: none, lab: none, body)`, and can read no file of its own. With no template, look for very deep nesting in the draft.",
  });
}

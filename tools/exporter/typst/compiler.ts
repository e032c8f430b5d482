// The embedded Typst. It reads no file outside the folder that it is given.
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import type { NodeCompiler } from "@myriaddreamin/typst-ts-node-compiler";
import { GatebookError } from "../../core/diagnostic.ts";

const TYPST_PACKAGE = "@myriaddreamin/typst-ts-node-compiler";

export interface Fault {
  message: string;
  /** A name in the folder. */
  file?: string;
  line?: number;
}

export type Compiled = { pdf: Buffer; pages: number; valueAt(label: string): unknown } | { fault: Fault };
export type Compile = (source: string, pdfStandard?: string) => Compiled;

export function compilerIn(folder: string): Compile {
  const typst = load();
  if (!typst)
    throw new GatebookError({
      rule: "no-typst",
      message: "A PDF needs the Typst package, which this Gatebook was installed without or cannot load here.",
      mend: "Install Gatebook again with `--include=optional`. `--format markdown` works without it.",
    });
  const compiler = typst.create({ workspace: folder, fontArgs: [{ fontPaths: [folder] }] });
  const mainFilePath = join(folder, "main.typ");
  return (source, pdfStandard) => {
    compiler.addSource(mainFilePath, source);
    const compiled = compiler.compile({ mainFilePath });
    const document = compiled.result;
    if (!document) {
      const error = compiled.takeError();
      const [first] = error ? compiler.fetchDiagnostics(error) : [];
      const line = first?.range ? first.range.start.line + 1 : undefined;
      return { fault: { message: String(first?.message), file: first?.path && basename(first.path), line } };
    }
    try {
      return {
        pdf: compiler.pdf(document, { pdfStandard }),
        pages: document.numOfPages,
        valueAt: (label) => compiler.query(document, { selector: `<${label}>`, field: "value" })[0],
      };
    } catch (error) {
      return { fault: { message: error instanceof Error ? error.message : String(error) } };
    }
  };
}

export function hasTypst(): boolean {
  return load() !== undefined;
}

/** The package is optional, and holds a native addon for each of the common platforms. */
function load(): typeof NodeCompiler | undefined {
  try {
    return createRequire(import.meta.url)(TYPST_PACKAGE).NodeCompiler;
  } catch {
    return undefined;
  }
}

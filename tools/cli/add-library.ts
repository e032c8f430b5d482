import { extname, parse } from "node:path";
import { type Diagnostic, GatebookError, wrongCall } from "../core/diagnostic.ts";
import { libraryText } from "../core/library.ts";
import { type BibliographyFormat, faultInCslJson, isCslJson, readBibliography } from "../importer/bibliography.ts";
import { readText } from "../records/text.ts";
import { slugOf } from "../store/blank.ts";

const FORMATS: Record<string, BibliographyFormat> = {
  ".bib": "bibtex",
  ".bibtex": "bibtex",
  ".ris": "ris",
  ".json": "csl",
};

export interface LibraryAddition {
  /** Under `ledger/`. */
  file: string;
  entries: number;
  text: string;
  diagnostics: Diagnostic[];
}

/** The library file that a bibliography becomes. A JSON file that is not CSL is data, and gives nothing. */
export function libraryFrom(name: string, bytes: Uint8Array): LibraryAddition | undefined {
  const format = FORMATS[extname(name).toLowerCase()] as BibliographyFormat;
  const { text, diagnostics: faults } = readText(name, bytes);
  const fault = format === "csl" && faultInCslJson(text ?? "");
  if (fault)
    throw wrongCall(
      `${name} looks like a bibliography, but is not JSON: ${fault}.`,
      "Take out any comment, code fence or comma after a last item, or export it again.",
    );
  if (format === "csl" && !isCslJson(text ?? "")) return undefined;
  if (text === undefined) throw new GatebookError(faults[0] as Diagnostic);
  const { library, diagnostics } = readBibliography(name, text, format);
  const entries = Object.keys(library).length;
  if (!entries) {
    const [first] = diagnostics;
    const why = first ? ` On line ${first.line}, ${first.message}.` : "";
    throw wrongCall(`${name} holds no entry that can be read.${why}`, "Export it again as BibTeX, RIS or CSL-JSON.");
  }
  return {
    file: `library/${slugOf(parse(name).name) || "library"}.json`,
    entries,
    text: libraryText(library),
    diagnostics,
  };
}

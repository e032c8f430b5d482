import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { stringify } from "csv-stringify/sync";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import { unknownId } from "../../core/lookup.ts";
import { policyOf } from "../../core/state.ts";
import { counted, listed } from "../../core/wording.ts";
import { isTypstTemplate } from "../../exporter/draft-pdf.ts";
import { EXTENSIONS, exportDraft, type Format } from "../../exporter/export-draft.ts";
import { matrixRows, shiftRows } from "../../report/hand-in.ts";
import { knownId } from "../../report/why.ts";
import { now } from "../../store/clock.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";
import { oneLine, print } from "../terminal.ts";

type Flags = Partial<Record<"format" | "out" | "template" | "bibliography" | "pages", string>> & { appendix?: boolean };

export function run({ dir, args: [what = ""], options }: Call<Flags>): Reply {
  const ledger = openLedger(dir);
  const table = what.toLowerCase();
  if (table === "matrix" || table === "shifts")
    return exportTable(ledger, table, options.out && resolve(dir, options.out));
  const idea = ledger.state.ideas.get(knownId(ledger.state, what));
  if (!idea) throw new GatebookError(unknownId(ledger.state, "I", what));

  const format = formatOf(options);
  const name = options.out ?? (format === "markdown" ? undefined : `${idea.id}.${EXTENSIONS[format]}`);
  const out = name && resolve(dir, name);
  const usual = policyOf(ledger.state).export;
  const fileFor = (given: string | undefined, inPolicy: string | undefined): string | undefined =>
    given ? resolve(dir, given) : inPolicy && resolve(ledger.root, inPolicy);
  const exported = exportDraft(ledger, idea, {
    format,
    out,
    appendix: options.appendix,
    template: fileFor(options.template, suits(usual.template, format) ? usual.template : undefined),
    bibliography: fileFor(options.bibliography, usual.bibliography),
    pages: countOf("--pages", options.pages) ?? usual.pages,
  });
  const [{ pages, warnings }, markdown] = [exported, out ? "" : exported.markdown];
  for (const warning of warnings) print(`warning: ${oneLine(warning)}`, process.stderr);
  const text = out ? `Wrote ${out}${pages ? `, ${counted(pages, "page")}` : ""}.` : markdown.trimEnd();
  return { json: { id: idea.id, format, file: out ?? null, pages, warnings, ...(!out && { markdown }) }, text };
}

/** The template in `ledger.yaml` serves only the formats that it can. */
function suits(template: string | undefined, format: Format): boolean {
  return isTypstTemplate(template) ? format === "pdf" : template?.endsWith(".docx") === (format === "docx");
}

/** The format that was named, or that the file's name implies. */
function formatOf({ format, out }: Flags): Format {
  const word = (format ?? (extname(out ?? "").slice(1) || "markdown")).toLowerCase();
  const found = Object.entries(EXTENSIONS).find((names) => names.includes(word));
  if (!found)
    throw wrongCall(
      `"${word}" is not a format for a draft.`,
      `Give --format with ${listed(Object.keys(EXTENSIONS), "or")}.`,
    );
  return found[0] as Format;
}

function exportTable({ state, entries }: Ledger, table: "matrix" | "shifts", out: string | undefined): Reply {
  const rows = table === "matrix" ? matrixRows(state, now()) : shiftRows(state, entries);
  // A title that starts with "=" must not become a formula. Excel reads UTF-8 only after a byte order mark.
  const csv = stringify(rows, { escape_formulas: true, bom: out !== undefined });
  if (!out) return { json: { rows }, text: csv.trimEnd() };
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, csv);
  return { json: { file: out, rows: rows.length - 1 }, text: `Wrote ${out}, ${counted(rows.length - 1, "row")}.` };
}

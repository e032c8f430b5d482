import { resolve } from "node:path";
import { hasErrors } from "../../core/diagnostic.ts";
import { counted } from "../../core/wording.ts";
import { type ImportOptions, importIdeas } from "../../importer/import.ts";
import type { LeftOut } from "../../importer/source.ts";
import { agentFor } from "../../store/blank.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { oneLine, renderDiagnostic } from "../terminal.ts";

export function run({
  dir,
  args: [source = ""],
  options,
}: Call<{ as?: string } & Omit<ImportOptions, "agent">>): Reply {
  const ledger = openLedger(dir);
  const imported = importIdeas(ledger, resolve(dir, source), { ...options, agent: agentFor(ledger, options.as) });
  const { files, skipped, leftOut, diagnostics } = imported;
  const lines = [
    ...diagnostics.map(renderDiagnostic),
    ...leftOutInWords(leftOut),
    `Wrote ${counted(files.length, "idea")} to ledger/inbox/${skipped ? `, and left out ${skipped} that an earlier import brought` : ""}.`,
    ...(files.length ? ["Look them over, remove any that are not ideas, and run `gatebook reduce`."] : []),
  ];
  return { json: imported, text: lines.join("\n"), failed: hasErrors(diagnostics) };
}

const MOST_LISTED = 10;

function leftOutInWords(leftOut: LeftOut[]): string[] {
  const group = (kind: LeftOut["kind"], what: (count: number) => string, flag: string): string[] => {
    const all = leftOut.filter((each) => each.kind === kind);
    if (!all.length) return [];
    return [
      `Left out ${what(all.length)}, which ${flag} would bring:`,
      ...all.slice(0, MOST_LISTED).map(({ path, why }) => `  ${oneLine(`${path}: ${why}`)}`),
      ...(all.length > MOST_LISTED ? [`  and ${all.length - MOST_LISTED} more, which --json lists`] : []),
    ];
  };
  return [
    ...group("private", (count) => counted(count, "private note"), "--private"),
    ...group("comments", (count) => `the comments in ${counted(count, "note")}`, "--private"),
    ...group("template", (count) => counted(count, "template"), "--templates"),
  ];
}

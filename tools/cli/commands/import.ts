import { resolve } from "node:path";
import { hasErrors } from "../../core/diagnostic.ts";
import { counted } from "../../core/wording.ts";
import { importIdeas } from "../../importer/import.ts";
import { agentFor } from "../../store/blank.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { renderDiagnostic } from "../terminal.ts";

export function run({
  dir,
  args: [source = ""],
  options,
}: Call<{ as?: string; hypothesis?: boolean; title?: string }>): Reply {
  const ledger = openLedger(dir);
  const imported = importIdeas(ledger, resolve(dir, source), { ...options, agent: agentFor(ledger, options.as) });
  const { files, skipped, diagnostics } = imported;
  const lines = [
    ...diagnostics.map(renderDiagnostic),
    `Wrote ${counted(files.length, "idea")} to ledger/inbox/${skipped ? `, and left out ${skipped} that an earlier import brought` : ""}.`,
    ...(files.length ? ["Look them over, remove any that are not ideas, and run `gatebook reduce`."] : []),
  ];
  return { json: imported, text: lines.join("\n"), failed: hasErrors(diagnostics) };
}

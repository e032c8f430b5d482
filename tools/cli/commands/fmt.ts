import { hasErrors } from "../../core/diagnostic.ts";
import { format } from "../../writer/format.ts";
import type { Call, Reply } from "../command.ts";
import { oneLine, renderDiagnostic } from "../terminal.ts";

export async function run({ dir, options: { check = false } }: Call<{ check?: boolean }>): Promise<Reply> {
  const { files, diagnostics } = await format(dir, { write: !check });
  const lines = [
    ...files.map((file) => `${oneLine(file)}: ${check ? "not canonical" : "rewritten"}`),
    ...diagnostics.map(renderDiagnostic),
  ];
  const failed = hasErrors(diagnostics) || (check && files.length > 0);
  return { json: { files, diagnostics }, text: lines.join("\n") || "Every changed record is canonical.", failed };
}

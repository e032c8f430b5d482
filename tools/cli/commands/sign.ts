import { resolve } from "node:path";
import { hasErrors } from "../../core/diagnostic.ts";
import { sign } from "../../writer/sign.ts";
import type { Call, Reply } from "../command.ts";
import { renderDiagnostic } from "../terminal.ts";

export async function run({ dir, options }: Call<{ as?: string; key?: string }>): Promise<Reply> {
  const signed = await sign(dir, { agent: options.as, keyFile: options.key && resolve(dir, options.key) });
  const lines = [
    ...signed.signatures.map(
      ({ agent, file }) => `Signed as ${agent}, in ${file}. Any further change needs a new signature.`,
    ),
    ...signed.diagnostics.map(renderDiagnostic),
  ];
  return { json: signed, text: lines.join("\n"), failed: hasErrors(signed.diagnostics) };
}

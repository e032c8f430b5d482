import { resolve } from "node:path";
import { type Verification, verify } from "../../audit/verify.ts";
import { wrongCall } from "../../core/diagnostic.ts";
import { counted } from "../../core/wording.ts";
import { readText } from "../../records/text.ts";
import type { Call, Reply } from "../command.ts";
import { readNamedFile } from "../named-file.ts";
import { renderDiagnostic } from "../terminal.ts";
import { verifyThread } from "../verify-thread.ts";

const MOST_SHOWN = 20;
const CHECKPOINT_KIB = 1024;

export async function run({
  dir,
  args: [target],
  options,
}: Call<{ key?: string; since?: string; replay?: boolean }>): Promise<Reply> {
  const isUrl = target !== undefined && /^([a-z+]+:\/\/|git@)/i.test(target);
  if (target && !isUrl) return verifyThread(resolve(dir, target), options.key?.trim());
  const since = options.since === undefined ? undefined : readCheckpoint(resolve(dir, options.since));
  const audit = (root: string): Promise<Verification> =>
    verify(root, { key: options.key?.trim(), since, replay: options.replay });
  const result = await (isUrl ? (await import("../../audit/published.ts")).withPublished(target, audit) : audit(dir));
  if (!result.ok) {
    const { diagnostics } = result;
    const verdict = `The ledger does not verify: ${counted(diagnostics.length, "fault")}.`;
    return {
      json: result,
      text: [...diagnostics.slice(0, MOST_SHOWN).map(renderDiagnostic), verdict].join("\n"),
      failed: true,
    };
  }
  const checked = [
    counted(result.size, "entry", "entries"),
    `${counted(result.transactions, "transaction")} decided again`,
    counted(result.files, "file"),
    ...(options.replay ? [`${counted(result.replayed, "replay")} run again`] : []),
  ];
  const warnings = result.diagnostics.slice(0, MOST_SHOWN).map(renderDiagnostic);
  const lines = [...warnings, `The ledger verifies: ${checked.join(", ")}.`, `Key: ${result.key}`, "Taken on trust:"];
  return { json: result, text: [...lines, ...result.trusted.map((item) => `- ${item}`)].join("\n") };
}

function readCheckpoint(file: string): string {
  const mend = "Give --since a copy of ledger/log/checkpoint that you saved earlier.";
  const { text } = readText(file, readNamedFile(file, CHECKPOINT_KIB, mend));
  if (text) return `${text.trim()}\n`;
  throw wrongCall(`${file} is not a checkpoint file.`, mend);
}

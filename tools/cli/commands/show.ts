import { showInFull } from "../../report/show-text.ts";
import { now } from "../../store/clock.ts";
import { fromRoot } from "../../store/log-files.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { threadNamed } from "../named.ts";

export async function run({
  dir,
  args: [typed = ""],
  options,
}: Call<{ record?: boolean; transcript?: boolean }>): Promise<Reply> {
  const ledger = openLedger(dir);
  if (options.transcript) return (await import("../show-transcript.ts")).showTranscript(ledger, typed);
  if (options.record) {
    const { threadRecorder } = await import("../../store/thread-record.ts");
    const record = threadRecorder(ledger)(threadNamed(ledger, typed).id);
    return { json: record, text: JSON.stringify(record, null, 2) };
  }
  return showInFull(ledger, typed, now(), (path) => ({
    file: fromRoot(path),
    text: ledger.read(path)?.toString() ?? null,
  }));
}

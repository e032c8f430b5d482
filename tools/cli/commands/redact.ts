import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import { writeRecord } from "../../records/record.ts";
import { keptInWords } from "../../report/redaction.ts";
import { agentFor } from "../../store/blank.ts";
import { LEDGER } from "../../store/log-files.ts";
import { openLedger } from "../../store/open.ts";
import { pathFrom } from "../../system/paths.ts";
import { hostOffer } from "../../writer/host-offer.ts";
import { Writer } from "../../writer/writer.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";

const STILL_IN_HISTORY =
  "The file is still in git's history and in every clone. Revoke any secret in it first; purging the history then does no harm to the log.";

export async function run({
  dir,
  args: [typed = ""],
  options,
}: Call<{ reason?: string; as?: string }>): Promise<Reply> {
  const { reason } = options;
  if (!reason) throw wrongCall("A redaction needs a reason.", 'Add --reason "<why>", and do not repeat the secret.');
  const ledger = openLedger(dir);
  const file = existsSync(resolve(dir, typed)) ? pathFrom(join(ledger.root, LEDGER), resolve(dir, typed)) : typed;
  const record = {
    kind: "redact",
    agent: agentFor(ledger, options.as),
    file: file.replaceAll(sep, "/"),
    reason,
  } as const;
  const result = await new Writer(dir).land(
    hostOffer("redact", ledger.state, { "inbox/redact.md": writeRecord(record, "") }),
  );
  const landed = result.submission.result === "landed";
  const { submission: _, ...reduction } = result;
  return {
    ...replyTo(
      {
        ...reduction,
        notices: [
          ...reduction.notices,
          ...(landed ? [keptInWords(ledger.entries, record.file), STILL_IN_HISTORY] : []),
        ],
      },
      "did",
    ),
    failed: !landed,
  };
}

import { counted } from "../core/wording.ts";
import { checkThreadRecord, type ThreadRecord } from "../log/thread-record.ts";
import { readText } from "../records/text.ts";
import type { Reply } from "./command.ts";
import { readNamedFile } from "./named-file.ts";
import { renderDiagnostic } from "./terminal.ts";

const MOST_MIB = 256;

/** Checks a signed thread record, with no ledger at hand. */
export function verifyThread(file: string, pinned: string | undefined): Reply {
  const checked = checkThreadRecord(readRecordFile(file));
  const unpinned =
    "keys" in checked &&
    pinned &&
    !checked.keys.includes(pinned) &&
    (checked.lostKeys.includes(pinned)
      ? "the pinned key was replaced as lost, which is a break in custody"
      : "its ledger has never had the pinned key");
  if ("fault" in checked || unpinned) {
    const message = `this thread record does not verify: ${"fault" in checked ? checked.fault : unpinned}`;
    const diagnostic = {
      rule: "thread-record",
      level: "error",
      file,
      line: 1,
      message,
      mend: "Do not rely on it. Fetch it again from the ledger.",
    } as const;
    return { json: { ok: false, diagnostics: [diagnostic] }, text: renderDiagnostic(diagnostic), failed: true };
  }
  const { thread, count, at, keys, redacted } = checked;
  const trusted = [
    ...(pinned ? [] : ["the key, which came from the record itself (pin it with --key)"]),
    `that nothing was posted after ${at}, when this head was signed`,
    "that the rules gave these statuses (`gatebook verify` in a clone decides them again)",
    ...(redacted.length ? [`the contents of ${counted(redacted.length, "redacted post")}`] : []),
  ];
  const lines = [
    `${thread} verifies: ${counted(count, "entry", "entries")}.`,
    `Key: ${keys.at(-1)}`,
    "Taken on trust:",
  ];
  return {
    json: { ok: true, diagnostics: [], thread, size: count, at, key: keys.at(-1), trusted },
    text: [...lines, ...trusted.map((item) => `- ${item}`)].join("\n"),
  };
}

function readRecordFile(file: string): ThreadRecord {
  const mend = "Name a thread's signed record, from its page or from `gatebook show <thread> --record`.";
  const bytes = readNamedFile(file, MOST_MIB * 1024, mend);
  try {
    return JSON.parse(readText(file, bytes).text ?? "");
  } catch {
    return {} as ThreadRecord;
  }
}

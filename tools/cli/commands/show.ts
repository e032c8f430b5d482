import { anchorInFull } from "../../report/anchors.ts";
import { show } from "../../report/show.ts";
import { testInFull } from "../../report/tests.ts";
import { explain, explanationInWords } from "../../report/why.ts";
import { now } from "../../store/clock.ts";
import { fromRoot } from "../../store/log-files.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { threadNamed } from "../named.ts";
import { oneLine } from "../terminal.ts";

export async function run({ dir, args: [typed = ""], options }: Call<{ record?: boolean }>): Promise<Reply> {
  const ledger = openLedger(dir);
  if (options.record) {
    const { threadRecorder } = await import("../../store/thread-record.ts");
    const record = threadRecorder(ledger)(threadNamed(ledger, typed).id);
    return { json: record, text: JSON.stringify(record, null, 2) };
  }
  const { id, facts, files, anchors, designs, history } = show(ledger.state, typed, now());
  const texts = files.map((path) => ({ file: fromRoot(path), text: ledger.read(path)?.toString() ?? null }));
  const listing = (heading: string, lines: string[]): string[] =>
    lines.length ? [[`${heading}:`, ...lines.map((line) => `  ${oneLine(line)}`)].join("\n")] : [];
  const blocks = [
    explanationInWords(explain(ledger.state, id, now())),
    ...(designs ?? []).flatMap((tests, index, { length }) =>
      listing(length > 1 ? `Tests of design ${index + 1} of ${length}` : "Tests", tests.flatMap(testInFull)),
    ),
    ...listing(
      "History",
      history.map(({ at, text }) => `${at}  ${text}`),
    ),
    ...listing("Anchors", anchors.flatMap(anchorInFull)),
    ...texts.flatMap(({ file, text }) =>
      listing(
        file,
        (text ?? "(redacted)")
          .trimEnd()
          .split("\n")
          .map((line) => `| ${line}`),
      ),
    ),
  ];
  return { json: { ...facts, id, anchors, designs, history, texts }, text: blocks.join("\n\n") };
}

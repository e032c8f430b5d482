import { oneLine } from "../core/diagnostic-text.ts";
import type { State } from "../ledger/state.ts";
import type { Read } from "../ledger/steering.ts";
import { anchorInFull } from "./anchors.ts";
import { show } from "./show.ts";
import { steeringLists } from "./steering-text.ts";
import { testInFull } from "./tests.ts";
import { explain, explanationInWords } from "./why.ts";

/** All that `gatebook show` says of an id. `textOf` takes a path under `ledger/`. */
export function showInFull(
  { state, read }: { state: State; read: Read },
  typed: string,
  now: string,
  textOf: (path: string) => { file: string; text: string | null },
): { json: object; text: string } {
  const { id, facts, files, anchors, designs, history } = show(state, typed, now);
  const texts = files.map(textOf);
  const listing = (heading: string, lines: string[]): string[] =>
    lines.length ? [[`${heading}:`, ...lines.map((line) => `  ${oneLine(line)}`)].join("\n")] : [];
  const blocks = [
    explanationInWords(explain(state, id, now)),
    ...steeringLists(state, id, read).flatMap(([heading, lines]) => listing(heading, lines)),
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

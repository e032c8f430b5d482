// The commands that a pack names: `gatebook check`, `show`, `why` and `vote`.
import { devNull } from "node:os";
import { z } from "zod";
import { parseId } from "../core/ids.ts";
import { shortened } from "../core/wording.ts";
import { sealedBallot } from "../observer/sealed-ballot.ts";
import { showInFull } from "../report/show-text.ts";
import { checkWork } from "../runner/check-copy.ts";
import { now } from "../store/clock.ts";
import { fromRoot } from "../store/log-files.ts";
import { reductionInWords } from "../writer/results.ts";
import type { Copy } from "./copy.ts";
import { type Answer, offset, SLICE, sliceOf, tool } from "./tool.ts";

export async function checkAnswer(copy: Copy): Promise<Answer> {
  const reduction = await checkWork(copy.root, copy.manifest, () => copy.ledger());
  const failed = reduction.submissions.some(({ result }) => result === "refused");
  if (!failed && copy.manifest.writes.some((path) => path.endsWith("/draft.md"))) {
    const { pageCounts } = await import("../exporter/page-count.ts");
    // A copy is given no template, and one that the worker put there could be a link.
    reduction.notices.push(...pageCounts({ ...copy.ledger(), root: devNull }));
  }
  return { text: shortened(reductionInWords(reduction, "would"), SLICE), failed };
}

export const check = tool({
  name: "check",
  description: "`gatebook check`: says what would become of your files, with every fault and its mend. Lands nothing.",
  input: {},
  run: checkAnswer,
});

export const show = tool({
  name: "show",
  description: "`gatebook show` and `gatebook why`: where an idea, a thread or a record stands, and its history.",
  input: { id: z.string().describe("Such as I001."), offset },
  isOffered: ({ manifest }) => !manifest.blind,
  run(copy, input) {
    const { state, read } = copy.ledger();
    const textOf = (path: string): { file: string; text: string } => ({
      file: fromRoot(path),
      text: read(path)?.toString() ?? "(not in your copy)",
    });
    return sliceOf(showInFull({ state, read }, input.id, now(), textOf).text, input.offset);
  },
});

export const vote = tool({
  name: "vote",
  description: "`gatebook vote`: seals your ballot in a poll, and puts it among your posts.",
  input: { poll: z.string().describe("Such as V001."), vote: z.enum(["yes", "no"]) },
  isOffered: ({ manifest }) => parseId(manifest.subject)?.letter === "T",
  async run(copy, input) {
    const { poll, text } = await sealedBallot(copy.ledger().state, input.poll, copy.manifest.agent, input.vote);
    return `Sealed your ballot in ${copy.write(`inbox/ballot-${poll}.md`, text)}.`;
  },
});

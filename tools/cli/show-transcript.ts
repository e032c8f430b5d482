import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { keysOf } from "../core/state.ts";
import { eventInWords, eventsIn } from "../engines/transcript.ts";
import { knownId } from "../report/why.ts";
import { workFolderOf } from "../runner/jobs.ts";
import { saidIn } from "../runner/transcripts.ts";
import { openRepository } from "../store/branch.ts";
import type { Ledger } from "../store/open.ts";
import type { Reply } from "./command.ts";
import { oneLine } from "./terminal.ts";

/** Every line that an engine or a model wrote stands behind a bar, so that none can pass for a heading. */
export function showTranscript({ root, state, entries }: Ledger, typed: string): Reply {
  const id = knownId(state, typed);
  const tx = state.records.get(id)?.tx;
  const submission = entries.find((entry) => entry.tx === tx && entry.kind === "submission");
  const authority = submission?.kind === "submission" ? submission.data.authority : undefined;
  const work = authority?.via === "worker" ? authority.work : undefined;
  if (!work) throw wrongCall(`No engine's work landed ${id}.`, "Name a shift or a post that `gatebook run` landed.");
  const workFolder = workFolderOf(openRepository(root).commonDir, keysOf(state).origin);
  const said = work.job ? saidIn(workFolder, work.job) : undefined;
  if (!said?.length)
    throw new GatebookError({
      rule: "no-transcript",
      message: `This machine has no transcript of ${id}.`,
      mend: "Ask in the clone that ran it. A batch keeps its engines' output as artifacts of its run.",
    });

  const attempts = said.map((each, index) => ({
    engine: work.attempts[index]?.engine ?? null,
    outcome: work.attempts[index]?.outcome ?? null,
    ...("transcript" in each ? { events: eventsIn(each.transcript), output: null } : { events: null, ...each }),
  }));
  const blocks = attempts.flatMap(({ engine, outcome, events, output }, index) => [
    oneLine(`Attempt ${index + 1}${engine ? `, by ${engine}: ${outcome}` : ""}`),
    ...(events?.map(eventInWords) ?? [["It printed", output ?? ""]]).map(
      ([heading = "", text = ""]) => `${oneLine(heading)}:\n  | ${text.trimEnd().replaceAll("\n", "\n  | ")}`,
    ),
  ]);
  return { json: { id, attempts }, text: blocks.join("\n\n") };
}

import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import { parseId } from "../../core/ids.ts";
import { unknownId } from "../../core/lookup.ts";
import { keysOf } from "../../core/state.ts";
import { seal } from "../../observer/ballots.ts";
import { writeRecord } from "../../records/record.ts";
import { barToVoting } from "../../referee/electorate.ts";
import { nextInboxPath, writeNew } from "../../store/blank.ts";
import { fromRoot } from "../../store/log-files.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { authorNamed } from "../named.ts";

/** Nothing that this prints or writes differs with the vote, but for the ciphertext and the commitment. */
export async function run({ dir, args: [typed = "", word = ""], options }: Call<{ as?: string }>): Promise<Reply> {
  const vote = word.toLowerCase();
  if (vote !== "yes" && vote !== "no")
    throw wrongCall("That is not a vote.", "Run `gatebook vote <poll> yes|no --as <agent>`.");
  const ledger = openLedger(dir);
  const id = parseId(typed)?.id ?? typed;
  const poll = ledger.state.polls.get(id);
  if (!poll) throw new GatebookError(unknownId(ledger.state, "V", id));
  const { agent, party } = authorNamed(ledger, options.as);
  const bar = barToVoting(poll, party);
  if (bar) throw new GatebookError(bar);
  const sealed = await seal(id, agent, vote, keysOf(ledger.state).ballotKey);
  const path = nextInboxPath(ledger.root, `ballot ${id} ${agent}`);
  writeNew(ledger.root, path, writeRecord({ kind: "ballot", agent, thread: poll.thread, poll: id, ...sealed }, ""));
  return {
    json: { file: fromRoot(path), poll: id, agent },
    text: `Sealed ${agent}'s ballot in ${fromRoot(path)}\nSubmit it like any record.`,
  };
}

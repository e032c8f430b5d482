import { wrongCall } from "../../core/diagnostic.ts";
import { sealedBallot } from "../../observer/sealed-ballot.ts";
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
  const { agent } = authorNamed(ledger, options.as);
  const { poll: id, text } = await sealedBallot(ledger.state, typed, agent, vote);
  const path = nextInboxPath(ledger.root, `ballot ${id} ${agent}`);
  writeNew(ledger.root, path, text);
  return {
    json: { file: fromRoot(path), poll: id, agent },
    text: `Sealed ${agent}'s ballot in ${fromRoot(path)}\nSubmit it like any record.`,
  };
}

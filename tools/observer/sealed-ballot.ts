import { GatebookError } from "../core/diagnostic.ts";
import { parseId } from "../core/ids.ts";
import { unknownId } from "../core/lookup.ts";
import { authorOf } from "../core/people.ts";
import { keysOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";
import { writeRecord } from "../records/record.ts";
import { barToVoting } from "../referee/electorate.ts";
import { seal } from "./ballots.ts";

/** The record of an agent's vote. Throws if there is no such poll, or the agent may not vote in it. */
export async function sealedBallot(
  state: State,
  typed: string,
  agent: string,
  vote: "yes" | "no",
): Promise<{ poll: string; text: string }> {
  const id = parseId(typed)?.id ?? typed;
  const poll = state.polls.get(id);
  if (!poll) throw new GatebookError(unknownId(state, "V", id));
  const bar = barToVoting(poll, authorOf(state, agent)?.party ?? agent);
  if (bar) throw new GatebookError(bar);
  const sealed = await seal(id, agent, vote, keysOf(state).ballotKey);
  return { poll: id, text: writeRecord({ kind: "ballot", agent, thread: poll.thread, poll: id, ...sealed }, "") };
}

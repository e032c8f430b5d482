// What the referee's commands share: the thread and the agent that a call names.
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import type { Author } from "../core/generated/types.ts";
import { parseId } from "../core/ids.ts";
import { unknownId } from "../core/lookup.ts";
import { authorOf } from "../core/people.ts";
import type { Thread } from "../referee/state.ts";
import { agentFor } from "../store/blank.ts";
import type { Ledger } from "../store/open.ts";

export function threadNamed({ state }: Ledger, typed: string): Thread {
  const id = parseId(typed)?.id ?? typed;
  const thread = state.threads.get(id);
  if (!thread) throw new GatebookError(unknownId(state, "T", id));
  return thread;
}

export function authorNamed(ledger: Ledger, as: string | undefined): Author {
  const agent = agentFor(ledger, as);
  const author = authorOf(ledger.state, agent);
  if (!author)
    throw wrongCall(
      `This ledger has no agent ${agent}.`,
      "Land the person's file first. `gatebook status` lists the agents.",
    );
  return author;
}

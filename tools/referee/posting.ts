import type { Author } from "../core/generated/types.ts";
import { forLog, inWords, type Message } from "../core/messages.ts";
import type { RefereeContext } from "./effects.ts";
import type { RefereeState, Thread } from "./state.ts";

/** A post that is being decided. */
export interface Posting {
  context: RefereeContext;
  id: string;
  by: Author;
  /** The thread as it now stands. */
  thread: Thread;
  /** The state at the base, where its author's turn and duties were fixed. For a thread opened since, the present. */
  seen: RefereeState;
}

/** A post that was in order at its base lands even if others' posts have since left it nothing to do. */
export function setAside(pointer: string, reason: Message, { context, thread }: Posting): void {
  context.record({ type: "aside", thread: thread.id, reason: forLog(context.rules, reason) });
  context.warn(pointer, {
    rule: "aside",
    message: `this post lands and changes nothing: ${inWords(reason)}`,
    mend: "Nothing is needed.",
  });
}

export function refuseAsFinal(pointer: string, id: string, status: string, { context }: Posting): void {
  context.refuse(pointer, {
    rule: "already-final",
    message: `${id} is ${status}, for good`,
    mend: "Take this post out.",
  });
}

// What a shift says to the owners: its questions, its caveats, and its answers to their requests.
import { formatId } from "../core/ids.ts";
import { listed } from "../core/wording.ts";
import type { ShiftChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import type { Idea } from "./state.ts";

export function recordAsksAndCaveats(
  { subject, data: { asks = 0, caveats } }: ShiftChange,
  context: ConveyorContext,
): void {
  for (let index = 0; index < asks; index++) {
    const question = formatId("Q", (context.state.counters.get("Q") ?? 0) + 1);
    context.record({ type: "ask", subject, question, index });
  }
  if (caveats) context.record({ type: "caveats", subject });
}

export function requestsOwed({ owed }: Idea): string[] {
  return owed.filter((id) => id.startsWith("A"));
}

/** `hasDraft`: the shift changes the draft, which answers the panel's notes and doubts. A request needs its name. */
export function answerRequests(
  idea: Idea,
  { data: { answers = [] } }: ShiftChange,
  hasDraft: boolean,
  context: ConveyorContext,
): void {
  const open = new Set(requestsOwed(idea));
  for (const [index, { request, done }] of answers.entries()) {
    if (open.delete(request)) context.record({ type: "request-answer", idea: idea.id, request, done });
    else {
      const message = `${request} is no request that awaits an answer on ${idea.id}, or is answered twice`;
      context.refuse(`/answers/${index}/request`, { rule: "unknown-request", message, mend: "Take it out." });
    }
  }
  const owed = idea.owed.filter((id) => open.has(id) || (!hasDraft && !id.startsWith("A")));
  if (owed.length < idea.owed.length) context.record({ type: "owed", idea: idea.id, owed });
  const [first] = open;
  if (!first) return;
  context.warn("/role", {
    rule: "unanswered-request",
    message: `${listed([...open])} from an owner ${open.size > 1 ? "stay" : "stays"} open, since a request is answered by name`,
    mend: `Add \`answers: [{ request: ${first}, done: true, how: <where and how> }]\`, or \`done: false\` with the reason.`,
  });
}

// What stands between the owners and the workers, in lines for a terminal.
import type { State } from "../ledger/state.ts";
import { caveatsOn, guidanceOn, openQuestions, type Read, requestsOn, textOfQuestion } from "../ledger/steering.ts";

/** Each list under its heading. */
export function steeringLists(state: State, subject: string, read: Read): [heading: string, lines: string[]][] {
  const idea = state.ideas.get(subject);
  const lists = {
    Guidance: guidanceOn(state, subject, read).map(({ id, text, question }) =>
      question ? `${id} answers ${question.id}, "${question.text}": ${text}` : `${id}: ${text}`,
    ),
    "Open questions": openQuestions(state, subject).map((each) => `${each.id}: ${textOfQuestion(state, each, read)}`),
    Requests: (idea ? requestsOn(state, idea, read) : []).map(({ id, text, answer }) =>
      answer
        ? `${id}, "${text}": ${answer.done ? "done" : "not done"} in ${answer.shift}. ${answer.how}`
        : `${id}: ${text}`,
    ),
    Caveats: caveatsOn(state, subject, read).map(({ shift, text }) => `${shift}: ${text}`),
  };
  return Object.entries(lists).filter(([, lines]) => lines.length);
}

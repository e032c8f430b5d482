import type { Change } from "../core/entry.ts";
import type { ThreadRecord } from "../core/generated/types.ts";
import { unknownId } from "../core/lookup.ts";
import type { FiledKind } from "../core/rule-context.ts";
import { isBefore } from "../core/time.ts";
import type { RefereeContext } from "./effects.ts";
import { checkHosts, checkSource, hostsIn } from "./sources.ts";
import type { Thread } from "./state.ts";

export type ThreadChange = Change<"thread", Omit<ThreadRecord, "kind">, { hosts: string[] }>;

export const threadKind: FiledKind<ThreadRecord, ThreadChange, RefereeContext> = {
  letter: "T",
  place: (_, id) => ({ subject: id, path: `threads/${id}/thread.md` }),
  logged: ({ kind: _, ...data }, body, measures) => ({ data, measured: { hosts: hostsIn(body, measures) } }),
  decide({ subject: thread, data, measured }, context) {
    const { title, idea = null } = data;
    if (idea && context.state.records.get(idea)?.kind !== "idea")
      context.refuse("/idea", unknownId(context.state, "I", idea));
    checkHosts(measured.hosts, "", context);
    context.record({ type: "thread", thread, title, idea, forecast: forecastIn(data, context) });
  },
};

function forecastIn({ answers, closes, source }: ThreadChange["data"], context: RefereeContext): Thread["forecast"] {
  if (!answers && !closes && !source) return null;
  const refuse = (pointer: string, message: string, mend: string): void =>
    context.refuse(pointer, { rule: "bad-forecast", message, mend });
  if (!answers || !closes || !source) {
    refuse("/title", "a forecast has `answers`, `closes` and `source`", "Give all three, or none.");
    return null;
  }
  checkSource(source, "/source", context);
  if (new Set(answers.map((answer) => answer.toLowerCase())).size < answers.length)
    refuse("/answers", "two answers are the same", "Take one out.");
  if (!isBefore(context.now, closes))
    refuse("/closes", `${closes} has already passed`, "Give a date that is still to come.");
  return { answers, closes, source };
}

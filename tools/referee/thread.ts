import type { Change } from "../core/entry.ts";
import type { ThreadRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import { unknownId } from "../core/lookup.ts";
import { isBefore } from "../core/time.ts";
import type { RefereeHearing } from "./effects.ts";
import { checkHosts, checkSource, hostsIn } from "./sources.ts";
import type { Thread } from "./state.ts";

export type ThreadChange = Change<"thread", Omit<ThreadRecord, "kind">, { hosts: string[] }>;

export const threadKind: FiledKind<ThreadRecord, ThreadChange, RefereeHearing> = {
  letter: "T",
  place: (_, id) => ({ subject: id, path: `threads/${id}/thread.md` }),
  logged: ({ kind: _, ...data }, body) => ({ data, measured: { hosts: hostsIn(body) } }),
  hear({ subject: thread, data, measured }, hearing) {
    const { title, idea = null } = data;
    if (idea && hearing.state.records.get(idea)?.kind !== "idea")
      hearing.refuse("/idea", unknownId(hearing.state, "I", idea));
    checkHosts(measured.hosts, "", hearing);
    hearing.record({ type: "thread", thread, title, idea, forecast: forecastIn(data, hearing) });
  },
};

function forecastIn({ answers, closes, source }: ThreadChange["data"], hearing: RefereeHearing): Thread["forecast"] {
  if (!answers && !closes && !source) return null;
  const refuse = (pointer: string, message: string, mend: string): void =>
    hearing.refuse(pointer, { rule: "bad-forecast", message, mend });
  if (!answers || !closes || !source) {
    refuse("/title", "a forecast has `answers`, `closes` and `source`", "Give all three, or none.");
    return null;
  }
  checkSource(source, "/source", hearing);
  if (new Set(answers.map((answer) => answer.toLowerCase())).size < answers.length)
    refuse("/answers", "two answers are the same", "Take one out.");
  if (!isBefore(hearing.now, closes))
    refuse("/closes", `${closes} has already passed`, "Give a date that is still to come.");
  return { answers, closes, source };
}

import { eligibleRoles } from "../../conveyor/cells.ts";
import { explain, explanationInWords } from "../../report/why.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";

export function run({ dir, args: [id = ""] }: Call): Reply {
  const { state } = openLedger(dir);
  const explanation = explain(state, id, now());
  const idea = state.ideas.get(explanation.id);
  const isWorkable = idea && eligibleRoles(state, idea, now()).length > 0;
  const how = isWorkable
    ? `\n\nWork a role yourself with \`gatebook new shift ${idea.id} <role>\`, or have agents do it with \`gatebook run\`.`
    : "";
  return { json: explanation, text: explanationInWords(explanation) + how };
}

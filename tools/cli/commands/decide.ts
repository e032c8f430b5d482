import { constrainInWords } from "../../consensus/constrain.ts";
import { distanceOf } from "../../consensus/distances.ts";
import { type Group, groupOf, groupsIn } from "../../consensus/groups.ts";
import { RESOLVERS } from "../../consensus/resolvers.ts";
import { decisionSaying } from "../../consensus/settle.ts";
import { poolOf } from "../../consensus/state.ts";
import { GatebookError } from "../../core/diagnostic.ts";
import { parseId } from "../../core/ids.ts";
import { isBefore } from "../../core/time.ts";
import { likeliest } from "../../core/wording.ts";
import type { State } from "../../ledger/state.ts";
import { auditLines, titleOf } from "../../report/decision.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { oneLine } from "../terminal.ts";

/** Runs the constrainer at the present time, and writes nothing. The id is null until the log has that result. */
export function run({ dir, args }: Call): Reply {
  const { state } = openLedger(dir);
  const context = {
    state,
    now: isBefore(now(), state.at) ? state.at : now(),
    resolvers: RESOLVERS,
    measureDistance: distanceOf,
  };
  const runs = groupsNamed(state, args.join(" ").trim().normalize())
    .map((group) => constrainInWords(context, group))
    .map((each) => ({ id: decisionSaying(state, each)?.id ?? null, ...each }));
  const blocks = runs.map((each) => [
    `${each.id ?? "Not in the log until the next `gatebook reduce`:"} (${each.result}) ${titleOf(each)}`,
    ...auditLines(each),
  ]);
  return {
    json: { ...runs.at(-1), ...(runs.length > 1 && { groups: runs }) },
    text: blocks.map((lines) => lines.map(oneLine).join("\n")).join("\n\n"),
  };
}

/** A subject as it is spelt; or else a signal, a decision, a correlation, or a subject in another letter case. */
function groupsNamed(state: State, typed: string): Group[] {
  const exact = typed ? groupsIn(state, poolOf({ subject: typed })) : [];
  if (exact.length) return exact;
  const id = parseId(typed)?.id ?? typed;
  const member = state.signals.get(state.decisions.get(id)?.audit.signals[0]?.signal ?? id);
  if (member) return [groupOf(state, member)];
  const signals = state.signals.values();
  const near = signals.filter((each) => each.correlation === id || each.subject?.toLowerCase() === typed.toLowerCase());
  if (near.length) return [...new Set(near.map(poolOf))].flatMap((pool) => groupsIn(state, pool));
  const meant = likeliest(typed, new Set(signals.flatMap(({ subject }) => subject ?? [])));
  throw new GatebookError({
    rule: "unknown-subject",
    message: `No signal has the subject or the correlation "${typed}".`,
    mend: meant ? `Did you mean "${meant}"?` : "`gatebook history` lists the decisions.",
  });
}

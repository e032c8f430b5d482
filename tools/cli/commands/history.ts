import { wrongCall } from "../../core/diagnostic.ts";
import { own } from "../../core/json.ts";
import { shortened } from "../../core/wording.ts";
import { resultInWords, titleOf } from "../../report/decision.ts";
import { type HistoryQuery, type HistoryRow, historyOf } from "../../report/history.ts";
import { openLedger } from "../../store/open.ts";
import { aligned } from "../aligned.ts";
import type { Call, Reply } from "../command.ts";

type Flags = Pick<HistoryQuery, "source" | "schema" | "domain"> & { success?: string };

const ANSWERS = { yes: true, true: true, no: false, false: false };

export function run({ dir, args, options: { source, schema, domain, success: typed } }: Call<Flags>): Reply {
  const success = typed === undefined ? undefined : own(ANSWERS, typed.toLowerCase());
  if (typed !== undefined && success === undefined)
    throw wrongCall(`"${typed}" is neither yes nor no.`, "Write --success yes or --success no.");
  const { state } = openLedger(dir);
  const subject = args.join(" ").trim().normalize() || undefined;
  const rows = historyOf(state, { source, schema, domain, subject, success });
  const none = state.counters.get("D")
    ? "No decision matches."
    : "There is no decision yet: the first signal makes one.";
  return {
    // `decide` and `why` give a decision's audit record, which is most of its size.
    json: { decisions: rows.map(({ audit: _, keys: _keys, request: _request, ...row }) => row) },
    text: rows.length
      ? aligned([["Decision", "Date", "About", "Schema", "Outcome", "Result"], ...rows.map(cellsOf)])
      : none,
  };
}

function cellsOf(row: HistoryRow): string[] {
  const { id, at, schema, success, outcomes, supersededBy } = row;
  const outcome = success === null ? (outcomes.length ? "a note" : "–") : success ? "held" : "failed";
  const result = supersededBy ? `${row.result}, superseded by ${supersededBy}` : resultInWords(row);
  return [id, at.slice(0, 10), shortened(titleOf(row), 40), schema, outcome, result];
}

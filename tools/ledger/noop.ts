import { LEDGER_SUBJECT } from "../core/ids.ts";
import type { CoreState } from "../core/state.ts";
import type { LedgerContext, NoopChange } from "./changes.ts";

/** For an offer's `fileless`, under the authority of the worker that had this cell. */
export function noopChange(state: CoreState, cell: { subject: string; role: string; agent: string }): NoopChange {
  const data = { agent: cell.agent, role: cell.role };
  return { kind: "noop", id: null, subject: chainOf(state, cell.subject), data, measured: {}, files: {} };
}

export function decideNoop({ subject, data }: NoopChange, context: LedgerContext): void {
  const { authority } = context.submission;
  const isWorkers = authority.via === "worker" && authority.role === data.role;
  if (isWorkers && subject === chainOf(context.before, authority.subject)) return;
  const mend = "To say that you could not deliver, submit a shift with `blocked: <reason>`.";
  context.refuse("", { rule: "write-set", message: "only the runner logs a noop, for its worker's own cell", mend });
}

/** A noop starts no chain of its own. */
function chainOf(state: CoreState, subject: string): string {
  return state.heads.get(subject) ? subject : LEDGER_SUBJECT;
}

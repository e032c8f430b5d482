// Everyone's decisions, with what came of them.
import { outcomeCounts } from "../consensus/calibration.ts";
import { type Decision, type Outcome, type ScreenedSignal, schemaOf } from "../consensus/state.ts";
import { handleOf } from "../core/people.ts";
import type { State } from "../ledger/state.ts";

/** One whose anchor does not hold is shown, and does not count. */
export type OutcomeSummary = Outcome & { counts: boolean };

export interface HistoryQuery {
  /** A source, an agent, a person, a family, or a component with or without its version. */
  source?: string;
  /** With or without its version. */
  schema?: string;
  domain?: string;
  subject?: string;
  success?: boolean;
}

export interface HistoryRow extends Decision {
  domain: string;
  sources: string[];
  outcomes: OutcomeSummary[];
  /** By its last outcome that counts. */
  success: boolean | null;
}

const gathered = new WeakMap<State, { size: number; outcomes: Map<string, OutcomeSummary[]> }>();

/** By decision. */
export function outcomesOf(state: State): Map<string, OutcomeSummary[]> {
  const known = gathered.get(state);
  if (known?.size === state.size) return known.outcomes;
  const outcomes = new Map<string, OutcomeSummary[]>();
  for (const outcome of state.outcomes.values()) {
    const summary = { ...outcome, counts: outcomeCounts(state, outcome) };
    outcomes.set(outcome.decision, [...(outcomes.get(outcome.decision) ?? []), summary]);
  }
  gathered.set(state, { size: state.size, outcomes });
  return outcomes;
}

export function historyOf(state: State, query: HistoryQuery = {}): HistoryRow[] {
  return state.decisions.values().flatMap((decision) => {
    const [name = ""] = decision.schema.split("@");
    const domain = schemaOf(state, decision.schema).definition["x-domain"] ?? name;
    const taken = decision.audit.signals.filter(({ leftOut }) => !leftOut);
    const outcomes = outcomesOf(state).get(decision.id) ?? [];
    const success = outcomes.findLast(({ counts }) => counts)?.success ?? null;
    const wanted =
      isAmong(query.source, taken.flatMap(namesOf)) &&
      isAmong(query.schema, [decision.schema, name]) &&
      isAmong(query.domain, [domain]) &&
      isAmong(query.subject, [decision.subject ?? ""]) &&
      (query.success ?? success) === success;
    return wanted ? { ...decision, domain, sources: taken.map(({ source }) => source), outcomes, success } : [];
  });
}

function namesOf({ source, by, component }: ScreenedSignal): string[] {
  return [source, by.agent, handleOf(by.agent), by.family, component, component.replace(/\/[^/]*$/, "")];
}

function isAmong(wanted: string | undefined, names: string[]): boolean {
  return wanted === undefined || names.some((name) => name.toLowerCase() === wanted.toLowerCase());
}

// What the host measured for the constrainer, measured again: canonical facts, pointers, matches, units and distances.
import { measureSchema } from "../consensus/canonical.ts";
import { distanceOf } from "../consensus/distances.ts";
import { asSubmitted, measureSignal } from "../consensus/measure.ts";
import { poolOf, signalPath, signalsIn } from "../consensus/state.ts";
import { isSameJson } from "../core/json.ts";
import { rulesOf, stateAt } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { measuresOf } from "../ledger/measures.ts";
import { measureContextFor, signalIn } from "../ledger/measuring.ts";
import type { State } from "../ledger/state.ts";
import type { ReadFiles } from "../store/log-files.ts";
import { type Flaw, flawInEntry } from "./flaw.ts";

/** Distances are logged to six decimals, and another engine may round the last one the other way. */
const SLACK = 2e-6;

export async function measureAgain(read: ReadFiles, entries: LedgerEntry[], state: State): Promise<Flaw[]> {
  const flaws: Flaw[] = [];
  for (const entry of entries) {
    const what = await mismeasured(entry, read, state);
    const mend = "If this release of Gatebook wrote the entry, the host logged a false measurement.";
    if (what) flaws.push(flawInEntry(entry.seq, "measure", `measuring again does not give its ${what}`, mend));
  }
  return flaws;
}

async function mismeasured(entry: LedgerEntry, read: ReadFiles, state: State): Promise<string | undefined> {
  if (entry.kind === "signal") return mismeasuredSignal(entry, read, state);
  if (entry.kind === "fact-schema") {
    const again = await measureSchema(entry.data.definition, measuresOf(rulesOf(stateAt(state, entry.seq))).facts);
    return isSameJson(again, entry.measured.schema) ? undefined : "units or baseline";
  }
  const distances = entry.kind === "submission" ? Object.entries(entry.data.observed.distances ?? {}) : [];
  const wrong = distances.find(([span, logged]) => !(Math.abs(distanceOf(JSON.parse(span)) - logged) <= SLACK));
  return wrong && `distance ${wrong[0]}`;
}

/** What has been redacted cannot be measured, and is passed over. */
async function mismeasuredSignal(
  { id, seq, data, measured: { signal: logged } }: LedgerEntry & { kind: "signal" },
  read: ReadFiles,
  state: State,
): Promise<string | undefined> {
  const fileAt = (path: string): Uint8Array | undefined => read([path])[0];
  const filed = signalIn(fileAt(signalPath(id ?? "")))?.data;
  if (!filed || !logged) return undefined;
  const then = stateAt(state, seq);
  const record = { ...asSubmitted(filed, logged), embeddings: filed.embeddings };
  const again = await measureSignal(record, measureContextFor(then, record, [], { read: fileAt }));
  if (again.measured.faults[0]) return `signal, since ${again.measured.faults[0].message}`;
  if (!isSameJson(again.filed.facts, data.facts)) return "facts";
  const isUnredacted = (each: { id: string }): boolean => !state.files.get(signalPath(each.id))?.redacted;
  const canMatch = Boolean(record.subject) || signalsIn(then, poolOf(record)).every(isUnredacted);
  return canMatch && !isSameJson(again.measured.matches, logged.matches) ? "matches" : undefined;
}

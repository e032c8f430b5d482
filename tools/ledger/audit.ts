// The log holds all that `decide` was given, so anyone can decide each transaction again.

import { asSubmitted } from "../consensus/measure.ts";
import { FORMAT, writtenBy } from "../core/entry.ts";
import type { Limits } from "../core/generated/types.ts";
import { isObject, isSameJson, own } from "../core/json.ts";
import type { Observed, ReplayRequest } from "../core/replay.ts";
import { FIRST_RULES, findRuleSet, type RuleSet, withDefaults } from "../core/rule-sets.ts";
import { rulesOf } from "../core/state.ts";
import { bodyWithNames } from "../records/imported-links.ts";
import { readRecord } from "../records/record.ts";
import { referencesIn, withValues } from "../records/references.ts";
import type { LedgerChange, LedgerEntry, LedgerSubmission, Opening } from "./changes.ts";
import { decide } from "./decide.ts";
import { filedKindOf } from "./kinds.ts";
import { asFiled } from "./measuring.ts";
import { readFiled, readInPlace } from "./parsed-file.ts";
import type { State } from "./state.ts";
import { placeOf } from "./write-set.ts";

export interface AuditFault {
  seq: number;
  message: string;
}

/** Decides a logged transaction again, on the state before it, and names the first entry that differs. */
export function auditTransaction(state: State, logged: LedgerEntry[]): AuditFault | undefined {
  const [opening] = logged;
  const fault = (message: string, seq = state.size): AuditFault => ({ seq, message });
  if (opening?.kind !== "submission") return fault("a transaction must open with a submission");
  const { format, rules, base, observed } = opening.data;
  if (format !== FORMAT) return fault(`this release does not know format ${format}`);
  const inForce = rulesOf(state).number;
  if (rules !== inForce) return fault(`it names rules ${rules}, and its ledger is on rules ${inForce}`);
  if (!(base >= 1 && base <= state.size)) return fault(`its base, ${base}, is not a size that the log has had`);
  try {
    const ruled = decide(state, submissionOf(opening, logged), observed, opening.at);
    if (ruled.result === "needs") return fault("the log lacks an observation that this transaction needs");
    if (ruled.result === "landed") return firstDifference(logged, ruled.entries);
    const objection = ruled.objections.find(({ level }) => level !== "warning");
    const entry = logged.find(({ source }) => source?.path === objection?.path);
    return fault(`the rules do not let it land: ${objection?.message}`, entry?.seq);
  } catch {
    // The rules trust the types of what `prepare` gives them. An altered log need not have those types.
    return fault("this transaction is malformed");
  }
}

/** Every replay that a logged transaction rests on, for running them again. */
export function replaysOf(state: State, logged: LedgerEntry[]): ReplayRequest[] {
  const [opening] = logged;
  if (opening?.kind !== "submission") return [];
  const observed: Observed = { ...opening.data.observed, replays: {} };
  const requests: ReplayRequest[] = [];
  for (;;) {
    const ruled = decide(state, submissionOf(opening, logged), observed, opening.at);
    if (ruled.result !== "needs" || !ruled.replays.length) return requests;
    for (const request of ruled.replays) {
      const replay = own(opening.data.observed.replays, request.key);
      if (!replay) return requests;
      observed.replays[request.key] = replay;
      requests.push(request);
    }
  }
}

/** The rules that decided an entry, by its transaction's word. `auditTransaction` checks that word. */
export function rulesThatDecided(entry: LedgerEntry, entries: readonly LedgerEntry[]): RuleSet {
  const opening = entries[entry.tx];
  return (opening?.kind === "submission" && findRuleSet(opening.data.rules)) || FIRST_RULES;
}

/** Reads and measures a stored file again, and says how its entry differs from it, if it does. */
export function auditFile(entry: LedgerEntry, bytes: Uint8Array, limits: Limits, rules: RuleSet): string | undefined {
  if (entry.kind === "consequence") return undefined;
  const again = changeIn(entry, bytes, limits, rules);
  if (!again) return "it cannot be read as the record that the log describes";
  const field = differingPath(
    changeOf(entry),
    again.kind === "policy" ? { ...again, data: withoutLater(again.data, entry.data, withDefaults({}, rules)) } : again,
  );
  return field && `the log's ${field} is not what this file says`;
}

/** A policy as an earlier release read it: without the defaults that have been added since. */
function withoutLater(read: unknown, logged: unknown, defaults: unknown): unknown {
  if (!isObject(read) || !isObject(logged) || !isObject(defaults)) return read;
  const kept = Object.entries(read).filter(
    ([key, value]) => key in logged || differingPath(value, own(defaults, key)) !== undefined,
  );
  return Object.fromEntries(kept.map(([key, value]) => [key, withoutLater(value, logged[key], defaults[key])]));
}

function changeIn(entry: LedgerEntry, bytes: Uint8Array, limits: Limits, rules: RuleSet): LedgerChange | undefined {
  const { path } = writtenBy(entry);
  const kind = filedKindOf(entry.kind);
  const place = placeOf(path);
  if (!kind) {
    const change = "subject" in place ? readInPlace(path, place, bytes, limits, rules).parsedFile?.change : undefined;
    // Measuring a fact schema or a signal again takes libraries and other files, and is left to `measureAgain`.
    return change?.kind === "fact-schema" && entry.kind === change.kind
      ? { ...change, measured: entry.measured }
      : change;
  }
  const { record } = readRecord(path, bytes, limits);
  if (record?.data.kind !== entry.kind || !entry.source || !entry.id) return undefined;
  if (entry.kind === "signal" && record.data.kind === "signal" && entry.measured.signal) {
    const data = asSubmitted(record.data, entry.measured.signal);
    const { change } = readFiled(entry.source.path, { ...record, data }, kind, entry.id, {}, rules);
    // The file's facts read as text. They are the log's if the record, written with those, has the same hash.
    return asFiled(change, { ...record.data, facts: entry.data.facts }, record.body, entry.measured.signal, rules)
      .change;
  }
  const names = entry.source.names ?? {};
  const named = referencesIn(record.data).filter(({ pointer }) => own(names, pointer));
  const links = Object.fromEntries(
    named.map(({ pointer, value }) => [pointer, { name: names[pointer] ?? "", id: value }]),
  );
  const written = withValues(
    record.data,
    Object.fromEntries(named.map(({ pointer }) => [pointer, names[pointer] ?? ""])),
  );
  const { body, links: inBody } = bodyWithNames(record.body, names);
  const submitted = { ...record, data: written, body };
  return readFiled(entry.source.path, submitted, kind, entry.id, { ...links, ...inBody }, rules).change;
}

function submissionOf({ data }: Opening, logged: LedgerEntry[]): LedgerSubmission {
  const { source, authority, rules, base, signatures, unchanged } = data;
  const changes = logged.slice(1).filter(({ kind }) => kind !== "consequence");
  return { source, authority, rules, base, signatures, unchanged, changes: changes.map(changeOf) };
}

function changeOf({ kind, id, subject, source, data, measured, files }: LedgerEntry): LedgerChange {
  return { kind, id, subject, ...(source && { source }), data, measured, files } as LedgerChange;
}

function firstDifference(logged: LedgerEntry[], decided: LedgerEntry[]): AuditFault | undefined {
  for (const [index, entry] of logged.entries()) {
    if (!decided[index]) return { seq: entry.seq, message: "the rules do not give this entry" };
    const field = differingPath(entry, decided[index]);
    if (field) return { seq: entry.seq, message: `its ${field} is not what the rules give` };
  }
  const missing = decided[logged.length];
  return missing && { seq: missing.seq - 1, message: `the rules give a further entry, about ${missing.subject}` };
}

/** The first place where two values differ, such as `effects.0.to`. */
function differingPath(a: unknown, b: unknown, path = ""): string | undefined {
  if (isSameJson(a, b)) return undefined;
  if (!(isObject(a) && isObject(b)) && !(Array.isArray(a) && Array.isArray(b))) return path;
  for (const key of [...new Set([...Object.keys(a), ...Object.keys(b)])].sort()) {
    const found = differingPath(own(a as never, key), own(b as never, key), path ? `${path}.${key}` : key);
    if (found) return found;
  }
  return path;
}

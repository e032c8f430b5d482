import type { Stamp } from "../core/entry.ts";
import type { Author, ConsensusPolicy, EvidencePointer, FactSchema, FactSpec } from "../core/generated/types.ts";
import { LEDGER_SUBJECT, parseId } from "../core/ids.ts";
import type { Json, JsonObject } from "../core/json.ts";
import type { CoreState } from "../core/state.ts";
import { Table } from "../core/table.ts";

/** How a unit converts to base units: `factor × value + offset` of `base`. */
export interface Scale {
  factor: number;
  offset: number;
  base: string;
}

/** A fact schema, with what was measured of it when it landed. */
export interface Schema {
  name: string;
  definition: FactSchema;
  /** The scale of each fact that has a unit. */
  scales: Record<string, Scale>;
  baseline: JsonObject | null;
}

export interface Signal {
  id: string;
  at: string;
  by: Author;
  /** The component that its author names. It has no bearing on who the source is. */
  component: string;
  schema: string;
  subject: string | null;
  correlation: string | null;
  /** The idea that it was read for. */
  idea: string | null;
  facts: JsonObject;
  evidence: EvidencePointer[];
  confidence: number;
  /** For each model that it has a vector from, the earlier signals that are near it. */
  matches: Record<string, string[]>;
  /** The embedders that were asked and did not answer. */
  unembedded: string[];
}

export interface Reading {
  source: string;
  value: Json;
}

export interface Comparison {
  agree: boolean;
  /** How far apart the two are and may be, where the type has a distance. */
  gap?: { distance: number; limit: number; unit: string };
}

/** What the sources said of one fact. */
export interface Resolution<Reason = string> {
  fact: string;
  type: string;
  unit: string | null;
  required: boolean;
  readings: Reading[];
  comparisons: (Comparison & { between: [string, string] })[];
  /** The best set of sources that all agree with each other. */
  set: string[];
  /** Why that set is not enough, or null when the fact is agreed. */
  lack: Reason | null;
  value: Json;
}

export interface ScreenedSignal<Reason = string> {
  signal: string;
  source: string;
  by: Author;
  component: string;
  confidence: number;
  /** Why it was left out, or null when it was taken. */
  leftOut: Reason | null;
  note: Reason | null;
}

/** What a run of the constrainer concludes. A run that changes none of it writes no decision. */
export interface Verdict {
  /** The keys under which its group is found: one for a subject, or else its signals' ids. */
  keys: string[];
  schema: string;
  result: "merged" | "escalated" | "degraded";
  score: number;
  facts: JsonObject;
  conflicts: { fact: string; readings: Reading[] }[];
  baseline: JsonObject | null;
  request: Escalation | null;
}

/** A call for another source. It says what to read, and nothing of what anyone has read. */
export interface Escalation {
  /** The ideas that the facts are about, or else the ledger. */
  rows: string[];
  subject: string | null;
  correlation: string | null;
  schema: string;
  /** The sources that have answered. */
  heard: string[];
  /** The families that have answered, for as long as there is one that has not. */
  barred: string[];
}

export type Thresholds = Pick<ConsensusPolicy, "families" | "agreement" | "minScore" | "minSources" | "budget">;

/** `Reason` is the form of its explanations: codes while the rules run, and words once it is shown. */
export interface Run<Reason = string> extends Verdict {
  subject: string | null;
  correlation: string | null;
  /** Given only when every source behind a merge is calibrated. */
  confidence: number | null;
  audit: {
    signals: ScreenedSignal<Reason>[];
    resolutions: Resolution<Reason>[];
    policy: Thresholds;
    reasons: Reason[];
  };
}

/** The run with each of its explanations put into another form. */
export function withMessages<From, To>(run: Run<From>, convert: (message: From) => To): Run<To> {
  const { signals, resolutions, policy, reasons } = run.audit;
  const unlessNull = (message: From | null): To | null => (message === null ? null : convert(message));
  const audit = {
    signals: signals.map((each) => ({ ...each, leftOut: unlessNull(each.leftOut), note: unlessNull(each.note) })),
    resolutions: resolutions.map((each) => ({ ...each, lack: unlessNull(each.lack) })),
    policy,
    reasons: reasons.map((reason) => convert(reason)),
  };
  return { ...run, audit };
}

export type Decision = Run & { id: string; at: string; supersedes: string[]; supersededBy: string | null };

export interface Outcome {
  id: string;
  at: string;
  by: Author | null;
  decision: string;
  success: boolean;
  metrics: Record<string, number>;
  /** From the decision to the measurement. */
  hours: number;
  anchor: string;
}

export interface ConsensusState extends CoreState {
  factSchemas: Table<Schema>;
  signals: Table<Signal>;
  /** A key's history is the ids of the signals in that pool. */
  pools: Table<string>;
  /** A file's history is the ids of the signals that rest on it. */
  readings: Table<string>;
  /** Each subject as it was first spelt, by its `likenessOf`. */
  subjects: Table<string>;
  decisions: Table<Decision>;
  /** The decision that stands, by each key of its group. */
  standing: Table<string>;
  outcomes: Table<Outcome>;
}

export function emptyConsensusTables(): Omit<ConsensusState, keyof CoreState> {
  return {
    factSchemas: new Table(),
    signals: new Table(),
    pools: new Table(),
    readings: new Table(),
    subjects: new Table(),
    decisions: new Table(),
    standing: new Table(),
    outcomes: new Table(),
  };
}

export type Addressed = { subject?: string | null; correlation?: string | null };

/**
 * The signals that may be grouped together form a pool, whose name is their `subject` in the log. A subject is free
 * text, so one that could pass for an id, for the ledger or for another pool is marked.
 */
export function poolOf({ subject, correlation }: Addressed): string {
  if (!subject) return `correlation:${correlation ?? ""}`;
  const reserved = parseId(subject) || subject === LEDGER_SUBJECT || /^(signal|correlation):/.test(subject);
  return reserved ? `signal:${subject}` : subject;
}

/** What is left of a subject when letter case, spaces and dividers are set aside. */
export function likenessOf(subject: string): string {
  return subject.toLowerCase().replace(/[\s_-]/g, "");
}

export function signalsIn(state: ConsensusState, pool: string): Signal[] {
  return state.signals.pick(state.pools.history(pool));
}

export function signalPath(id: string): string {
  return `signals/${id}.md`;
}

export function schemaOf(state: ConsensusState, name: string): Schema {
  const schema = state.factSchemas.get(name);
  if (!schema) throw new Error(`there is no fact schema ${name}`);
  return schema;
}

export function factsOf({ properties = {}, required }: FactSchema): string[] {
  return [...new Set([...Object.keys(properties), ...required])].sort();
}

/** How a fact is read and compared: by its `x-fact`, or else by its JSON type. */
export function specOf({ properties = {} }: FactSchema, fact: string): FactSpec & { type: string } {
  const property = Object.hasOwn(properties, fact) ? properties[fact] : undefined;
  const plain = typeof property?.type === "string" ? property.type : "any";
  return { ...property?.["x-fact"], type: property?.["x-fact"]?.type ?? plain };
}

/** The decision that stands today for the group of this one, which may be itself. */
export function successorOf(state: ConsensusState, decision: Decision): Decision {
  return state.decisions.get(state.standing.get(decision.keys[0] ?? "") ?? "") ?? decision;
}

export type Landed = Pick<Stamp, "seq" | "at">;

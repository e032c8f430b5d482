import type { EvaluatedAnchor } from "./anchor.ts";
import { type Change, type Entry, writtenBy } from "./entry.ts";
import type { Policy } from "./generated/types.ts";
import { formatId, type IdLetter, LEDGER_SUBJECT } from "./ids.ts";
import type { Person } from "./people.ts";
import { FIRST_RULES, type RuleSet, ruleSet, withDefaults } from "./rule-sets.ts";
import { Table } from "./table.ts";
import { isBefore } from "./time.ts";

export interface Keys {
  origin: string;
  /** The verifier key of the log's checkpoints. */
  key: string;
  /** The age recipient to which ballots are sealed. */
  ballotKey: string;
}

export interface FileState {
  sha256: string;
  /** The entry that last wrote it. */
  seq: number;
  at: string;
  /** The file is gone and only its hash is kept. */
  redacted: boolean;
}

/** The part of the state that the conveyor, the referee and the constrainer share. */
export interface CoreState {
  size: number;
  /** The time of the last entry. */
  at: string;
  /** The number of the rules that the ledger is on. */
  rules: Table<number>;
  policy: Table<Policy>;
  keys: Table<Keys>;
  people: Table<Person>;
  files: Table<FileState>;
  /** Evidence files and folders as they are spelt, by their lower-case path. A folder ends in a slash. */
  spellings: Table<string>;
  /** The first evidence file to hold some bytes, by their digest. */
  knownBytes: Table<string>;
  /** The last number given out, by id letter. */
  counters: Table<number>;
  /** The last entry of each subject. A key's history is that subject's chain. */
  heads: Table<Entry>;
  /** The entry that filed each record, by id. */
  records: Table<Entry>;
  /** The base of each transaction, by its first `seq`. */
  bases: Table<number>;
  /** The id under which some content landed, by `repeatKey`. */
  landed: Table<string>;
  anchors: Table<EvaluatedAnchor>;
  /** The anchors that have held on a claim or a decision, by its id. */
  citations: Table<string[]>;
  /** When each party last wrote. */
  activity: Table<string>;
  /** The time to which an owner last set the log back. */
  clockReset: Table<string>;
}

/** The key of a table that has a single row. */
export const CURRENT = "current";

export function emptyCoreState(): CoreState {
  return {
    size: 0,
    at: "1970-01-01T00:00:00Z",
    rules: new Table(),
    policy: new Table(),
    keys: new Table(),
    people: new Table(),
    files: new Table(),
    spellings: new Table(),
    knownBytes: new Table(),
    counters: new Table(),
    heads: new Table(),
    records: new Table(),
    bases: new Table(),
    landed: new Table(),
    anchors: new Table(),
    citations: new Table(),
    activity: new Table(),
    clockReset: new Table(),
  };
}

export function rulesOf(state: CoreState): RuleSet {
  return ruleSet(state.rules.get(CURRENT) ?? FIRST_RULES.number);
}

export function policyOf(state: CoreState): Policy {
  return state.policy.get(CURRENT) ?? withDefaults({}, rulesOf(state));
}

export function keysOf(state: CoreState): Keys {
  const keys = state.keys.get(CURRENT);
  if (!keys) throw new Error("a state with no entry 0 has no keys");
  return keys;
}

/** An entry's time, for counting from. One that a wrong clock dated in the future counts from when that was put right. */
export function trueTime(state: CoreState, at: string): string {
  const reset = state.clockReset.get(CURRENT);
  return reset && isBefore(state.at, at) ? reset : at;
}

export function fileOf(state: CoreState, path: string): FileState | undefined {
  return state.files.get(path);
}

/** The id that the next thing of its kind gets, or with `skip` a later one. */
export function nextId(state: CoreState, letter: IdLetter, skip = 0): string {
  return formatId(letter, (state.counters.get(letter) ?? 0) + skip + 1);
}

export function countId(state: CoreState, id: string, seq: number): void {
  state.counters.set(id.charAt(0), Number(id.slice(1)), seq);
}

/** A filed record names its agent, so its hash and the base say whether it is a repeat. */
export function repeatKey(base: number, sha256: string): string {
  return `${base} ${sha256}`;
}

/** The hash by which a record is known again. The reducer adds to a signal, so there it is that of what came. */
export function repeatDigest(change: Change): string | null {
  return "unmeasured" in change.measured ? String(change.measured.unmeasured) : writtenBy(change).sha256;
}

/** A state that starts as this one and can be changed without changing it. */
export function forkOf<S extends CoreState>(state: S): S {
  return withTables(state, (table) => table.fork());
}

/** The state when the log had `size` entries, for reading. */
export function stateAt<S extends CoreState>(state: S, size: number): S {
  const past = withTables(state, (table) => table.asOf(size));
  // Each transaction opens with an entry about the ledger, and all its entries have that one's time.
  return { ...past, size, at: past.heads.get(LEDGER_SUBJECT)?.at ?? state.at };
}

export function tablesOf(state: CoreState): [name: string, table: Table<unknown>][] {
  return Object.entries(state).filter(([, field]) => field instanceof Table);
}

function withTables<S extends CoreState>(state: S, derive: (table: Table<unknown>) => Table<unknown>): S {
  const derived: Record<string, unknown> = { ...(state as object) };
  for (const name in derived) {
    const field = derived[name];
    if (field instanceof Table) derived[name] = derive(field);
  }
  return derived as S;
}

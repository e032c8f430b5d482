// Which of the ledger's files go into a worker's scratch copy. The choice is bounded, as the pack is.

import { doubtsOf, draftPath, findingsOf, type Idea, ideaPath, stands } from "../conveyor/state.ts";
import type { TestResult } from "../conveyor/tests/state.ts";
import { writtenBy } from "../core/entry.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { filesNamedBy, inputsOf } from "../core/inputs.ts";
import type { TestSpec } from "../core/test.ts";
import { entriesOf, type State } from "../ledger/state.ts";

const MIB = 2 ** 20;
const RECENT_RECORDS = 20;

interface Allowance {
  files: number;
  bytes: number;
}

const OWN: Allowance = { files: 500, bytes: 256 * MIB };
const SHARED: Allowance = { files: 100, bytes: 64 * MIB };

export function recordPath(state: State, id: string | null): string[] {
  const entry = id ? state.records.get(id) : undefined;
  return entry ? [writtenBy(entry).path] : [];
}

/** A subject's last records of one kind, oldest first. */
export function lastRecords(state: State, subject: string, kind: string, count: number): string[] {
  const entries = entriesOf(state, subject).filter((entry) => entry.kind === kind);
  return entries.slice(-count).flatMap(({ id }) => id ?? []);
}

/** An idea's text, its last records, each role's last shift, and the records behind what is still open. */
export function recordsOf(state: State, idea: Idea): string[] {
  const standing = [...findingsOf(state, idea).filter(stands), ...doubtsOf(state, idea)].slice(0, 100);
  const ids = [
    ...["shift", "act"].flatMap((kind) => lastRecords(state, idea.id, kind, RECENT_RECORDS)),
    ...Object.values(idea.last).map(({ id }) => id),
    ...standing.map(({ raised }) => raised.id),
    ...idea.owed.slice(0, RECENT_RECORDS),
  ];
  return [
    ideaPath(idea.id),
    draftPath(idea.id),
    ...idea.dependsOn.slice(0, RECENT_RECORDS).map(ideaPath),
    ...ids.flatMap((id) => recordPath(state, id)),
  ];
}

/** What its anchors read, its own evidence and that of the ideas that it depends on; then what belongs to no idea. */
export function evidenceFor(state: State, idea?: Idea): string[] {
  const sizes = evidenceSizes(state);
  const owned = new Set(state.evidence.values().flat());
  const unowned = [...sizes.keys()].filter((path) => !owned.has(path)).reverse();
  const shared = [...unowned.filter((path) => state.sources.get(path)), ...unowned];
  const own = idea ? [idea.id, ...idea.dependsOn].flatMap((id) => state.evidence.get(id)?.toReversed() ?? []) : [];
  const anchored = idea ? anchorFiles(state, idea) : [];
  const inputs = (idea?.tests ?? []).flatMap((test) => (test.by === "code" ? dataOf(test.spec) : []));
  const results = [idea?.tests ?? [], idea?.earlierTests.at(-1) ?? []].flat().flatMap((test) => test.results);
  const code = results.flatMap((result) => codeOf(state, result));
  // No allowance holds back a test's data, without which nobody could bring a result.
  return [
    ...new Set([...inputs, ...within(OWN, [...anchored, ...code, ...own], sizes), ...within(SHARED, shared, sizes)]),
  ];
}

/** The program of a result, and its modules. */
export function codeOf(state: State, { anchor: id }: TestResult): string[] {
  const anchor = state.anchors.get(id ?? "")?.anchor;
  return anchor?.kind === "test" ? [anchor.code, ...(anchor.uses ?? [])] : [];
}

/** A test's inputs that are in git, and its control's stand-in. */
export function dataOf(spec: TestSpec): string[] {
  return [...inputsOf(spec).flatMap(({ name, sha256 }) => (sha256 ? [] : name)), spec.control?.with ?? []].flat();
}

function anchorFiles(state: State, idea: Idea): string[] {
  const resting = [...findingsOf(state, idea).filter(stands), ...idea.table, ...Object.values(idea.gates)];
  return resting.flatMap(({ anchor: id }) => {
    const anchor = state.anchors.get(id ?? "")?.anchor;
    return anchor ? filesNamedBy(anchor) : [];
  });
}

function evidenceSizes(state: State): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const entry of entriesOf(state, LEDGER_SUBJECT)) {
    if (entry.kind === "evidence-file") sizes.set(writtenBy(entry).path, entry.measured.bytes);
  }
  // A fetched file has no entry of its own.
  for (const { file, bytes } of state.sources.values()) if (bytes !== null) sizes.set(file, bytes);
  return sizes;
}

function within(allowance: Allowance, paths: string[], sizes: ReadonlyMap<string, number>): string[] {
  const taken: string[] = [];
  let room = allowance.bytes;
  for (const path of new Set(paths)) {
    const size = sizes.get(path) ?? 0;
    if (taken.length === allowance.files || size > room) continue;
    room -= size;
    taken.push(path);
  }
  return taken;
}

// Step 4: whether a fact is agreed. Tolerance is not transitive, so this looks for sets in which every pair agrees.

import { isObject, type Json } from "../core/json.ts";
import type { Message } from "../core/messages.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import type { Comparison, Reading, Resolution, Thresholds } from "./state.ts";

export type FamilyReading = Reading & { family: string };

type Agreement = Pick<Resolution<Message>, "readings" | "comparisons" | "set" | "lack" | "value">;

/** `readings` has one for each source. Their order does not matter. */
export function agreementOf(
  readings: FamilyReading[],
  compare: (a: Json, b: Json) => Comparison,
  policy: Pick<Thresholds, "families" | "agreement">,
): Agreement {
  const sorted = readings.toSorted((a, b) => orderOf(a.value, b.value) || orderOf(a.source, b.source));
  const pairs = sorted.flatMap((a, index) =>
    sorted.slice(index + 1).map((b) => ({ a, b, comparison: compare(a.value, b.value) })),
  );
  const agreesWith = new Map(sorted.map((reading) => [reading, new Set<FamilyReading>()]));
  for (const { a, b } of pairs.filter(({ comparison }) => comparison.agree)) {
    agreesWith.get(a)?.add(b);
    agreesWith.get(b)?.add(a);
  }
  const spreadOf = (set: FamilyReading[]): number =>
    Math.max(
      0,
      ...pairs.map(({ a, b, comparison }) => (set.includes(a) && set.includes(b) && comparison.gap?.distance) || 0),
    );
  const valuesOf = (set: FamilyReading[]): Json => set.map(({ value }) => value);
  const better = (a: FamilyReading[], b: FamilyReading[]): number =>
    b.length - a.length ||
    familiesIn(b) - familiesIn(a) ||
    spreadOf(a) - spreadOf(b) ||
    orderOf(valuesOf(a), valuesOf(b));
  let best: FamilyReading[] = [];
  for (const clique of cliques([], sorted, [], agreesWith)) {
    const set = sorted.filter((reading) => clique.includes(reading));
    if (better(set, best) < 0) best = set;
  }
  return {
    readings: sorted.map(({ source, value }) => ({ source, value })),
    comparisons: pairs.map(({ a, b, comparison }) => ({ between: [a.source, b.source], ...comparison })),
    set: best.map(({ source }) => source),
    lack: lackOf(best, sorted.length, policy),
    value: best[Math.floor((best.length - 1) / 2)]?.value ?? null,
  };
}

/** Every set that agrees and cannot grow: Bron and Kerbosch's algorithm, with a pivot. */
function* cliques(
  chosen: FamilyReading[],
  open: FamilyReading[],
  closed: FamilyReading[],
  agreesWith: Map<FamilyReading, Set<FamilyReading>>,
): Generator<FamilyReading[]> {
  const beside = (reading: FamilyReading, others: FamilyReading[]): FamilyReading[] =>
    others.filter((other) => agreesWith.get(reading)?.has(other));
  const [pivot] = [...open, ...closed].sort((a, b) => beside(b, open).length - beside(a, open).length);
  if (!pivot) return yield chosen;
  let [left, done] = [open, closed];
  for (const reading of open.filter((each) => !agreesWith.get(pivot)?.has(each))) {
    yield* cliques([...chosen, reading], beside(reading, left), beside(reading, done), agreesWith);
    [left, done] = [left.filter((other) => other !== reading), [...done, reading]];
  }
}

function lackOf(
  set: FamilyReading[],
  given: number,
  { families, agreement }: Pick<Thresholds, "families" | "agreement">,
): Message | null {
  if (!given) return { code: "never-given" };
  if (agreement === "unanimous" && set.length < given) return { code: "not-unanimous", agree: set.length, given };
  if (set.length * 2 <= given) return { code: "no-majority", agree: set.length, given };
  const found = familiesIn(set);
  return found < families ? { code: "too-few-families", found, needed: families } : null;
}

function familiesIn(set: FamilyReading[]): number {
  return new Set(set.map(({ family }) => family)).size;
}

/** A total order: numbers and quantities by size, times by the clock, and lists and positions part by part. */
export function orderOf(a: Json, b: Json): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  if (Array.isArray(a) && Array.isArray(b))
    return a.reduce<number>((order, item, index) => order || orderOf(item, b[index] ?? null), 0) || a.length - b.length;
  // In the order of its keys, a free quantity has its base units first and then its size in them.
  if (isObject(a) && isObject(b)) return orderOf(partsOf(a), partsOf(b));
  const [one, other] = [sortable(a), sortable(b)];
  return Number(one > other) - Number(one < other);
}

function partsOf(object: Record<string, Json>): Json {
  return Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** A canonical time leaves out its milliseconds when it has none. */
function sortable(value: Json): string {
  return canonicalJson(value).replace(/(T\d\d:\d\d:\d\d)Z/, "$1.000Z");
}

// Step 4: whether a fact is agreed. Tolerance is not transitive, so this looks for sets in which every pair agrees.

import { isObject, type Json } from "../core/json.ts";
import type { Message } from "../core/messages.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import type { Comparison, Reading, Resolution, Thresholds } from "./state.ts";

export type Voice = Reading & { family: string };

type Agreement = Pick<Resolution<Message>, "readings" | "comparisons" | "set" | "lack" | "value">;

/** `voices` has one for each source. Their order does not matter. */
export function agreementOf(
  voices: Voice[],
  compare: (a: Json, b: Json) => Comparison,
  policy: Pick<Thresholds, "families" | "agreement">,
): Agreement {
  const sorted = voices.toSorted((a, b) => orderOf(a.value, b.value) || orderOf(a.source, b.source));
  const pairs = sorted.flatMap((a, index) =>
    sorted.slice(index + 1).map((b) => ({ a, b, comparison: compare(a.value, b.value) })),
  );
  const friends = new Map(sorted.map((voice) => [voice, new Set<Voice>()]));
  for (const { a, b } of pairs.filter(({ comparison }) => comparison.agree)) {
    friends.get(a)?.add(b);
    friends.get(b)?.add(a);
  }
  const spreadOf = (set: Voice[]): number =>
    Math.max(
      0,
      ...pairs.map(({ a, b, comparison }) => (set.includes(a) && set.includes(b) && comparison.gap?.distance) || 0),
    );
  const valuesOf = (set: Voice[]): Json => set.map(({ value }) => value);
  const better = (a: Voice[], b: Voice[]): number =>
    b.length - a.length ||
    familiesIn(b) - familiesIn(a) ||
    spreadOf(a) - spreadOf(b) ||
    orderOf(valuesOf(a), valuesOf(b));
  let best: Voice[] = [];
  for (const clique of cliques([], sorted, [], friends)) {
    const set = sorted.filter((voice) => clique.includes(voice));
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
  chosen: Voice[],
  open: Voice[],
  closed: Voice[],
  friends: Map<Voice, Set<Voice>>,
): Generator<Voice[]> {
  const beside = (voice: Voice, others: Voice[]): Voice[] => others.filter((other) => friends.get(voice)?.has(other));
  const [pivot] = [...open, ...closed].sort((a, b) => beside(b, open).length - beside(a, open).length);
  if (!pivot) return yield chosen;
  let [left, done] = [open, closed];
  for (const voice of open.filter((each) => !friends.get(pivot)?.has(each))) {
    yield* cliques([...chosen, voice], beside(voice, left), beside(voice, done), friends);
    [left, done] = [left.filter((other) => other !== voice), [...done, voice]];
  }
}

function lackOf(
  set: Voice[],
  given: number,
  { families, agreement }: Pick<Thresholds, "families" | "agreement">,
): Message | null {
  if (!given) return { code: "never-given" };
  if (agreement === "unanimous" && set.length < given) return { code: "not-unanimous", agree: set.length, given };
  if (set.length * 2 <= given) return { code: "no-majority", agree: set.length, given };
  const found = familiesIn(set);
  return found < families ? { code: "too-few-families", found, needed: families } : null;
}

function familiesIn(set: Voice[]): number {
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

import type { Idea } from "../conveyor/state.ts";
import type { State } from "../ledger/state.ts";

/**
 * The killed ideas whose titles share most with a text, the latest first among equals. A word counts for more the
 * fewer killed ideas have it, so that "the" and the lab's own subject count for little.
 */
export function nearestKilled(state: State, text: string, count: number): Idea[] {
  const wanted = wordsOf(text);
  const killed = state.ideas.values().filter(({ lifecycle }) => lifecycle === "killed");
  const shared = killed.map(({ title }) => [...wordsOf(title)].filter((word) => wanted.has(word)));
  const holders = new Map<string, number>();
  for (const word of shared.flat()) holders.set(word, (holders.get(word) ?? 0) + 1);
  const weightOf = (word: string): number => Math.log(1 + killed.length / (holders.get(word) ?? 1));
  return killed
    .map((idea, index) => ({ idea, score: (shared[index] ?? []).reduce((sum, word) => sum + weightOf(word), 0) }))
    .reverse()
    .sort((one, other) => other.score - one.score)
    .slice(0, count)
    .map(({ idea }) => idea);
}

export function causeOfDeath(state: State, { cause }: Idea): string {
  if (cause?.by !== "ruling") return `an owner's word: ${cause?.reason}`;
  return cause.findings.map((id) => `${id}: ${state.findings.get(id)?.summary}`).join("; ");
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));
}

// An owner's library: files under `library/`, each a JSON object of works by their keys.
import { type Hit, type Work, wordsOf } from "./works.ts";

export type Library = Record<string, Work>;

/** One work to a line, so that git shows what a new export has changed. */
export function libraryText(library: Library): string {
  const lines = Object.entries(library).map(([key, work]) => `${JSON.stringify(key)}: ${JSON.stringify(work)}`);
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** The works of library files that have landed. Where two have one key, the later file's counts. */
export function worksIn(files: (Uint8Array | undefined)[]): Map<string, Work> {
  return new Map(
    files.flatMap((bytes) => Object.entries<Work>(bytes ? JSON.parse(new TextDecoder().decode(bytes)) : {})),
  );
}

/** The works that share the most words with the query, in their title or their authors. A rarer word weighs more. */
export function searchWorks(works: ReadonlyMap<string, Work>, query: string, count: number): Hit[] {
  const asked = [...new Set(wordsOf(query).map(stemOf))];
  const matches = [...works].map(([key, work]) => {
    const words = new Set(wordsOf([work.title, ...work.authors.map(({ family }) => family)].join(" ")).map(stemOf));
    return { key, work, shared: asked.filter((word) => words.has(word)) };
  });
  const rarity = new Map(asked.map((word) => [word, 1 / matches.filter(({ shared }) => shared.includes(word)).length]));
  return matches
    .filter(({ shared }) => shared.length > 0)
    .map((match) => ({ ...match, weight: match.shared.reduce((sum, word) => sum + 1 + (rarity.get(word) ?? 0), 0) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, count)
    .map(({ key, work }) => ({ ...work, catalogue: "library", key }));
}

function stemOf(word: string): string {
  return word.length > 3 ? word.replace(/s$/, "") : word;
}

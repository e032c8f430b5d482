// Reads a file under `library/`. `gatebook add` writes these, but an owner may edit one.
import type { Problem } from "../core/diagnostic.ts";
import { isObject } from "../core/json.ts";
import type { Library } from "../core/library.ts";
import { KEY, workFrom } from "../core/works.ts";

const MEND = "Write it again with `gatebook add <your .bib, .ris or .json file>`.";

export function readLibrary(text: string): { library: Library } | { problem: Problem; line: number } {
  const fault = (message: string, key = ""): { problem: Problem; line: number } => ({
    problem: { rule: "bad-library", message, mend: MEND },
    line: text.slice(0, Math.max(0, key ? text.indexOf(JSON.stringify(key)) : 0)).split("\n").length,
  });
  const parsed = jsonIn(text);
  if (!isObject(parsed)) return fault("a library is a JSON object of works by their keys");
  const works = Object.entries(parsed).map(([key, given]) => {
    const authors = isObject(given) && Array.isArray(given.authors) ? given.authors.filter(isObject) : [];
    return [key, workFrom({ ...(given as object), authors })] as const;
  });
  const [key] = works.find(([key, { title }]) => !title || !KEY.test(key)) ?? [];
  if (key === undefined) return { library: Object.fromEntries(works) };
  return fault(KEY.test(key) ? `${key} has no title` : "a key holds a character that a citation cannot", key);
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

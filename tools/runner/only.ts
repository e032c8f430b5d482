import { ROLE_NAMES } from "../conveyor/roles.ts";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { parseId } from "../core/ids.ts";
import { unknownId } from "../core/lookup.ts";
import type { State } from "../ledger/state.ts";
import type { Footprint } from "../planner/cell.ts";
import { DEPARTMENTS } from "../planner/shares.ts";

type Facet = "subject" | "role" | "department" | "lane";

const WORDS: [Facet, readonly string[]][] = [
  ["role", ROLE_NAMES],
  ["department", DEPARTMENTS],
  ["lane", ["fast", "heavy", "portfolio"]],
];

/** `--only`: a cell must match one word of each sort that is given, so `I001,I002,R4` means R4 on either idea. */
export function onlyFilter(state: State, given: readonly string[]): (cell: Footprint) => boolean {
  const words = given.flatMap((text) => text.split(/[\s,:/]+/)).filter(Boolean);
  const wanted = words.map((word) => facetOf(state, word));
  return (cell) => wanted.every(([facet]) => wanted.some(([other, value]) => other === facet && cell[facet] === value));
}

function facetOf(state: State, word: string): [Facet, string] {
  for (const [facet, choices] of WORDS) {
    const choice = choices.find((each) => each.toLowerCase() === word.toLowerCase());
    if (choice) return [facet, choice];
  }
  const named = parseId(word);
  if (named && (state.ideas.get(named.id) || state.records.get(named.id) || state.decisions.get(named.id)))
    return ["subject", named.id];
  if (named) throw new GatebookError(unknownId(state, named.letter, named.id), 2);
  const mend = "Give words such as I001, R4, production or heavy.";
  throw wrongCall(`"${word}" is not an idea, a role, a department or a lane.`, mend);
}

import type { Problem } from "./diagnostic.ts";
import { formatId, ID_NOUNS, type IdLetter } from "./ids.ts";
import type { CoreState } from "./state.ts";

export function unknownId(state: CoreState, letter: IdLetter, id: string): Problem {
  const count = state.counters.get(letter) ?? 0;
  const range = count === 1 ? formatId(letter, 1) : `${formatId(letter, 1)} to ${formatId(letter, count)}`;
  const noun = ID_NOUNS[letter];
  return {
    rule: "unknown-id",
    message: `there is no ${noun} ${id}`,
    mend: count ? `Name one that exists: the ledger has ${range}.` : `The ledger has no ${noun} yet; add one first.`,
  };
}

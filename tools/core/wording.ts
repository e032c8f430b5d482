import { distance } from "fastest-levenshtein";

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Cuts text to at most `length` characters, never inside a surrogate pair. */
export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The choice that `typed` is most likely a slip for, if any is close. */
export function likeliest(typed: string, choices: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Math.min(4, Math.max(2, typed.length / 3)) + 1;
  for (const choice of choices) {
    if (Math.abs(choice.length - typed.length) >= least) continue;
    const edits = distance(typed.toLowerCase(), choice.toLowerCase());
    if (edits < least) [best, least] = [choice, edits];
  }
  return best;
}

/** Cents are always shown, and less than a cent is not shown as nothing. */
export function inDollars(dollars: number): string {
  const digits = dollars > 0 && dollars < 0.1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 };
  const [whole, cents = ""] = dollars.toLocaleString("en-US", digits).split(".");
  return `$${whole}.${cents.padEnd(2, "0")}`;
}

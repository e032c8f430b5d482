import type { Problem } from "../core/diagnostic.ts";
import { likeliest, shortened } from "../core/wording.ts";

/** A contributor's text, cut short and with control characters escaped, to stand in a message. */
export function shown(text: string): string {
  return JSON.stringify(shortened(text, 60));
}

export function choices(words: readonly string[]): string {
  return words.map((word) => `\`${word}\``).join(", ");
}

export function unknownKey(key: string, keys: string[], meant: string | undefined, takesOwnKeys: boolean): Problem {
  const yours = takesOwnKeys ? " Start a key of your own with `x-`." : "";
  return {
    rule: "unknown-key",
    message: `The key ${shown(key)} is not known here.`,
    mend: meant ? `Did you mean \`${meant}\`?` : `The keys are ${choices(keys)}.${yours}`,
  };
}

export function unknownWord(field: string, value: unknown, words: string[]): Problem {
  const meant = typeof value === "string" ? likeliest(value, words) : undefined;
  return {
    rule: "unknown-value",
    message: `\`${field}\` cannot be ${described(value)}.`,
    mend: meant ? `Did you mean \`${meant}\`?` : `Write one of ${choices(words)}.`,
  };
}

export function described(value: unknown): string {
  if (typeof value === "string") return shown(value);
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "a mapping" : String(value);
}

export function duplicateKey(key: string, first: number, second: number): Problem {
  const where = first === second ? `on line ${first}` : `on lines ${first} and ${second}`;
  return {
    rule: "duplicate-key",
    message: `The key ${shown(key)} is given twice, ${where}.`,
    mend: "Keep one of them.",
  };
}

export function reservedKey(key: string): Problem {
  return { rule: "reserved-key", message: `${shown(key)} cannot be a key.`, mend: "Give it another name." };
}

export function splitByComma(rest: string): Problem {
  return {
    rule: "unknown-key",
    message: `Inside { } a comma ends a value, so ${shown(rest)} is read as a key.`,
    mend: "Put the value that holds the comma in quotes, or write each key on a line of its own without { }.",
  };
}

export function lostComment(kept: string, comment: string): Problem {
  return {
    rule: "lost-text",
    message: `YAML takes ${shown(comment.trim())} for a comment, so the value is ${shown(kept)}.`,
    mend: "Put the whole value in quotes. If it is a comment, put two spaces before the # and one after it.",
  };
}

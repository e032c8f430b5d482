export const ID_NOUNS = {
  I: "idea",
  S: "shift",
  F: "finding",
  A: "act",
  Q: "question",
  C: "portfolio record",
  E: "source",
  W: "reference",
  T: "thread",
  P: "post",
  V: "poll",
  G: "signal",
  D: "decision",
  O: "outcome",
} as const;

export type IdLetter = keyof typeof ID_NOUNS;

/** The subject of entries that belong to no idea, thread or signal subject. */
export const LEDGER_SUBJECT = "ledger";

export function formatId(letter: IdLetter, number: number): string {
  return letter + String(number).padStart(3, "0");
}

/** Reads an id as people type it (`i21` is `I021`), or gives undefined for any other text. */
export function parseId(text: string): { id: string; letter: IdLetter; number: number } | undefined {
  const match = /^([a-z])(\d{1,9})$/i.exec(text.trim());
  const letter = match?.[1]?.toUpperCase() as IdLetter | undefined;
  if (!match || !letter || !(letter in ID_NOUNS)) return undefined;
  const number = Number(match[2]);
  return { id: formatId(letter, number), letter, number };
}

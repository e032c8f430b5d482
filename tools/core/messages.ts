// The reasons that effects give. A rule states one as a code with arguments, and the words are made when it is shown.

import { own } from "./json.ts";
import type { RuleSet } from "./rule-sets.ts";
import { RULES_1_SENTENCES } from "./rules-1-sentences.ts";
import { TEST_WORDS } from "./test-words.ts";

/** Today's words for each code. No log holds them, so any may be changed here. A code and its arguments may not. */
const WORDS = {
  ...RULES_1_SENTENCES,
  ...TEST_WORDS,
};

type Words = typeof WORDS;
type ArgumentsOf<Code extends keyof Words> = Parameters<Words[Code]> extends [infer Given] ? Given : object;

/** The argument `parts` holds further messages, which are put into words first. */
interface HasParts {
  parts: Message[];
}

export type Message = {
  [Code in keyof Words]: { code: Code } & (ArgumentsOf<Code> extends { parts: string[] }
    ? Omit<ArgumentsOf<Code>, "parts"> & HasParts
    : ArgumentsOf<Code>);
}[keyof Words];

/** A message as an effect holds it: a sentence under rules 1, and a code with its arguments from then on. */
export type LoggedMessage = Message | string;

export function inWords(message: LoggedMessage): string;
export function inWords(message: LoggedMessage | null): string | null;
export function inWords(message: LoggedMessage | null): string | null {
  return message === null ? null : worded(message, WORDS);
}

export function forLog(rules: RuleSet, message: LoggedMessage): LoggedMessage {
  return rules.messages === "sentences" ? worded(message, RULES_1_SENTENCES) : message;
}

function worded(message: LoggedMessage, words: Partial<Words>): string {
  if (typeof message === "string") return message;
  const parts = "parts" in message ? message.parts.map((part) => worded(part, words)) : undefined;
  const word = own(words, message.code) as ((given: object) => string) | undefined;
  return word ? word({ ...message, parts }) : String(message.code);
}

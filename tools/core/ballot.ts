// A blind vote in a public repository is a commitment, and its opening encrypted to the ledger's age key.
// The commitment is the SHA-256 of the canonical JSON of { agent, poll, salt, vote }.
// The opening is 65 ASCII characters whichever the vote: `y` or `n`, then the salt in hex.
import { digestOf } from "../log/digest.ts";

export interface Opening {
  vote: "yes" | "no";
  salt: string;
}

/** A ballot that `decide` wants opened: only to `check` that it is sound, or to `open` it at its poll's close. */
export interface UnsealRequest {
  purpose: "check" | "open";
  poll: string;
  agent: string;
  commitment: string;
  sealed: string;
}

/** What the log keeps of that. Null when the ballot key was not at hand. */
export type Unsealed = { sound: boolean; opening?: Opening } | null;

export function commitmentTo(poll: string, agent: string, { vote, salt }: Opening): string {
  return digestOf({ agent, poll, salt, vote });
}

export function openingText({ vote, salt }: Opening): string {
  return vote.charAt(0) + salt;
}

export function unsealKey(request: UnsealRequest): string {
  return digestOf(request);
}

/** The observation of a ballot, given its decrypted text, if it decrypts. A `check` never shows the vote. */
export function unsealedFrom({ purpose, poll, agent, commitment }: UnsealRequest, text: string | undefined): Unsealed {
  const [, letter, salt] = /^([yn])([0-9a-f]{64})$/.exec(text ?? "") ?? [];
  const opening = salt ? ({ vote: letter === "y" ? "yes" : "no", salt } as const) : undefined;
  const sound = opening !== undefined && commitmentTo(poll, agent, opening) === commitment;
  return sound && purpose === "open" ? { sound, opening } : { sound };
}

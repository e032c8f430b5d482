// Questions that a rule asks of the world, and that run no submitted code. The log keeps each answer.
import { digestOf } from "../log/digest.ts";
import type { TableFault } from "./data-table.ts";
import type { Input } from "./inputs.ts";

export interface Fetching {
  allowedHosts: string[];
  MiB: number;
  seconds: number;
}

export interface Lookups {
  /** What an address serves. */
  fetch: {
    asks: { url: string; fetching: Fetching };
    /** `content` is the file in base64. It is filed as evidence, and stays out of the log. */
    answer: { sha256: string; bytes: number; content?: string } | { fault: string };
  };
  /** Whether a control can change this column of this input. */
  column: {
    asks: {
      input: Input & { sha256: string };
      column: string | number;
      how: "shuffle" | "add" | "times";
      fetching: Fetching;
    };
    answer: { fault: TableFault | { code: "out-of-reach"; said: string } | null };
  };
}

export type Lookup<Kind extends keyof Lookups = keyof Lookups> = {
  [K in Kind]: { kind: K } & Lookups[K]["asks"];
}[Kind];
export type Answer<Kind extends keyof Lookups = keyof Lookups> = Lookups[Kind]["answer"];

export function lookupKey(lookup: Lookup): string {
  return digestOf(lookup);
}

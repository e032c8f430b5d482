import type { Change } from "./entry.ts";
import type { Work } from "./work.ts";

/** How the reducer knows whose a submission is. The host vouches for the first three. */
export type Authority =
  | { via: "working-tree" }
  | { via: "ref"; asOwner: boolean }
  | { via: "worker"; agent: string; subject: string; role: string; work?: Work }
  | { via: "commit"; email: string }
  | { via: "pull-request"; github: number };

export interface Signature {
  agent: string;
  signature: string;
}

export interface Submission<C extends Change = Change> {
  source: string;
  authority: Authority;
  /** The number of the rules that decide it, which is its ledger's. */
  rules: number;
  /** The log's size where it branched off. */
  base: number;
  signatures: Signature[];
  /** The digests, by path, of what it holds that the ledger already has. Signatures cover these too. */
  unchanged: Record<string, string>;
  /** In the order in which they are decided. */
  changes: C[];
}

export function isVouched({ via }: Authority): boolean {
  return via === "working-tree" || via === "ref" || via === "worker";
}

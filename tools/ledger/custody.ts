// When the ledger key is lost, an owner signs for a new one with an SSH key. That is a break in custody: the old key
// vouches for nothing after it, and the owner's SSH key only if the log had registered it beforehand.
import { sshSignatureHolds } from "../core/ssh-signature.ts";
import { type Rotation, rotationHolds, statementOf } from "../log/rotation.ts";
import type { LedgerEntry, RotateChange } from "./changes.ts";
import { SIGNATURE_NAMESPACE } from "./signatures.ts";

export interface Break {
  seq: number;
  /** The verifier key that took over. */
  key: string;
  owner: string;
  sshKey: string;
  /** Whether the log already had that SSH key as an owner's. If not, anybody could have signed. */
  wasRegistered: boolean;
}

/** Whether the new keys are signed for, by the old one or by the SSH key that is named. */
export function handoverHolds(
  at: Pick<Rotation, "origin" | "size">,
  { key, ballotKey, signature, lost }: RotateChange["data"],
  oldKey: string,
): boolean {
  const rotation = { ...at, key, ballotKey };
  if (!lost) return rotationHolds(rotation, signature, oldKey);
  return (
    typeof lost.sshKey === "string" &&
    sshSignatureHolds(signature, statementOf(rotation), SIGNATURE_NAMESPACE, lost.sshKey)
  );
}

/**
 * For a log whose chain of keys holds, so that the entries before each break are those that the old key signed. Given
 * `first`, which reads the start of the log, `entries` need hold only the rotations.
 */
export function breaksIn(entries: readonly LedgerEntry[], first = (size: number) => entries.slice(0, size)): Break[] {
  const breaks: Break[] = [];
  for (const entry of entries) {
    if (entry.kind !== "rotate" || !entry.data.lost) continue;
    const { owner, sshKey } = entry.data.lost;
    const before = first(entry.tx);
    const policy = before.findLast((each) => each.kind === "policy");
    const person = before.findLast(
      (each) => (each.kind === "person" || each.kind === "departure") && each.data.handle === owner,
    );
    const wasRegistered =
      !!policy?.data.owners?.includes(owner) && person?.kind === "person" && person.data.key === sshKey;
    breaks.push({ seq: entry.seq, key: entry.data.key, owner, sshKey, wasRegistered });
  }
  return breaks;
}

/** Those of a log's keys that vouch for its head: none from before a break that anybody could have made. */
export function keysInCustody(keys: readonly string[], breaks: readonly Break[]): string[] {
  const last = breaks.findLast(({ wasRegistered }) => !wasRegistered);
  return keys.slice(last ? keys.lastIndexOf(last.key) : 0);
}

import { LEDGER_SUBJECT } from "../core/ids.ts";
import { keysOf } from "../core/state.ts";
import { rotationHolds } from "../log/rotation.ts";
import type { LedgerContext, RotateChange } from "./changes.ts";
import { demandOwner } from "./owners-file.ts";

/** `signature` is `signRotation` by the old key, at the log's size before this transaction. */
export function rotationChange(data: RotateChange["data"]): RotateChange {
  return { kind: "rotate", id: null, subject: LEDGER_SUBJECT, data, measured: {}, files: {} };
}

export function decideRotation({ data: { key, ballotKey, signature } }: RotateChange, context: LedgerContext): void {
  demandOwner("rotate the keys", context);
  const old = keysOf(context.state);
  if (rotationHolds({ origin: old.origin, size: context.before.size, key, ballotKey }, signature, old.key)) return;
  const mend = "Run `gatebook rotate` where the present key is.";
  context.refuse("", { rule: "bad-rotation", message: "the present key has not signed the new ones", mend });
}

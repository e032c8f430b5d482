import { LEDGER_SUBJECT } from "../core/ids.ts";
import { keysOf, policyOf } from "../core/state.ts";
import type { LedgerContext, RotateChange } from "./changes.ts";
import { handoverHolds } from "./custody.ts";
import { demandOwner } from "./owners-file.ts";

/** `signature` is `signRotation` by the old key, at the log's size before this transaction. */
export function rotationChange(data: RotateChange["data"]): RotateChange {
  return { kind: "rotate", id: null, subject: LEDGER_SUBJECT, data, measured: {}, files: {} };
}

export function decideRotation({ data }: RotateChange, context: LedgerContext): void {
  demandOwner("rotate the keys", context);
  const { before } = context;
  const { origin, key } = keysOf(context.state);
  const refuse = (message: string, mend: string): void => context.refuse("", { rule: "bad-rotation", message, mend });
  if (data.lost && !policyOf(before).owners.includes(data.lost.owner))
    refuse(
      `${data.lost.owner} is not an owner, and only an owner can sign for lost keys`,
      "Give --as with an owner's handle.",
    );
  if (handoverHolds({ origin, size: before.size }, data, key)) return;
  if (data.lost) refuse("the owner's SSH key has not signed the new keys", "Give its private half with --key.");
  else refuse("the present key has not signed the new ones", "Run `gatebook rotate` where the present key is.");
}

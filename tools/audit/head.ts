import { type Break, keysInCustody } from "../ledger/custody.ts";
import { openCheckpoint, readUnverifiedCheckpoint } from "../log/checkpoint.ts";
import { CHECKPOINT } from "../store/log-files.ts";
import { type Flaw, flawInEntry, flawInFile } from "./flaw.ts";
import { hasRoot, type Lines } from "./lines.ts";

/** `altered` says that the checkpoint is sound and the lines are not the ones that it signs. */
export function checkHead(
  { leaves }: Lines,
  signedNote: string | undefined,
  key: string,
): Flaw | "altered" | undefined {
  if (signedNote === undefined) return flawInFile(CHECKPOINT, "checkpoint", "the checkpoint is missing");
  const checkpoint = openCheckpoint(signedNote, key);
  if ("fault" in checkpoint) return flawInFile(CHECKPOINT, "checkpoint", checkpoint.fault);
  const { size, root } = checkpoint;
  if (size < leaves.length) return flawInEntry(size, "tree", `it is not signed: the checkpoint covers ${size} entries`);
  if (size > leaves.length)
    return flawInEntry(leaves.length, "tree", `it is missing: the checkpoint covers ${size} entries`);
  return hasRoot(leaves, root) ? undefined : "altered";
}

export function claimedRoot(signedNote: string | undefined): Uint8Array | undefined {
  const checkpoint = readUnverifiedCheckpoint(signedNote ?? "");
  return "fault" in checkpoint ? undefined : checkpoint.root;
}

export function warningOf({ seq, owner, sshKey, wasRegistered }: Break): Flaw {
  const whose = wasRegistered
    ? `which the log had registered as ${owner}'s`
    : `which is said to be ${owner}'s and was not registered, so anybody could have signed`;
  const message = `a break in custody: the ledger key was replaced as lost, under the SSH key ${sshKey}, ${whose}`;
  return {
    ...flawInEntry(seq, "custody", message, `Ask ${owner} whether they did this, and for the new key to pin.`),
    level: "warning",
  };
}

export function checkPin(keys: readonly string[], breaks: readonly Break[], pinned: string): Flaw | undefined {
  if (keysInCustody(keys, breaks).includes(pinned)) return undefined;
  const unvouched = keys.includes(pinned) && breaks.findLast(({ wasRegistered }) => !wasRegistered);
  if (unvouched) return { ...warningOf(unvouched), level: "error" };
  const mend =
    "This is not the ledger that the key belongs to, or it was signed again by someone else. Do not rely on it.";
  return flawInEntry(0, "pinned-key", `this ledger has never had the pinned key; its own is ${keys.at(-1)}`, mend);
}

/** Whether the log begins with the one that an earlier checkpoint signed. */
export function checkSince({ leaves }: Lines, keys: readonly string[], signedNote: string): Flaw | undefined {
  const flaw = (message: string, mend: string): Flaw => flawInFile(CHECKPOINT, "since", message, mend);
  const older = keys.map((key) => openCheckpoint(signedNote, key)).find((opened) => "root" in opened);
  if (!older)
    return flaw("no key of this ledger signed the earlier checkpoint", "Check that both belong to the same ledger.");
  if (older.size > leaves.length) {
    const message = `the log has ${leaves.length} entries, and the earlier checkpoint already had ${older.size}`;
    return flaw(message, "Fetch the newest ledger. If this is it, entries were taken out.");
  }
  if (hasRoot(leaves.slice(0, older.size), older.root)) return undefined;
  const mend = "Keep both checkpoints: together they prove that the host rewrote history.";
  return flaw(`the first ${older.size} entries are not those that the earlier checkpoint signed`, mend);
}

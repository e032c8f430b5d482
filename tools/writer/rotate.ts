import { keysOf } from "../core/state.ts";
import { rotationChange } from "../ledger/rotate.ts";
import { signRotation } from "../log/rotation.ts";
import { generateKeys, publicKeysOf, requireKeys, storeKeys } from "../store/keys.ts";
import type { Reduction } from "./results.ts";
import { checkoutGuard } from "./working-tree.ts";
import type { Writer } from "./writer.ts";

/** Hands the log over to new keys. The old ones are kept, since ballots that are already sealed need them. */
export async function rotate(writer: Writer): Promise<Reduction & { key?: string; keyFile?: string }> {
  const keys = await generateKeys();
  let stored = {};
  const reduction = await writer.transact(async (landing, position) => {
    const { size } = landing.state;
    const { origin, key: oldKey } = keysOf(landing.state);
    const { key, ballotKey } = await publicKeysOf(origin, keys);
    // Before anything is signed with it: a log whose key was never stored could not be written again.
    stored = { key, keyFile: storeKeys(key, keys) };
    const signature = signRotation({ origin, size, key, ballotKey }, requireKeys(oldKey).seed);
    const fileless = [rotationChange({ key, ballotKey, signature })];
    const offer = {
      source: "rotate",
      authority: { via: "working-tree" } as const,
      base: size,
      changes: [],
      outside: [],
      fileless,
    };
    landing.results.push(
      await landing.offer(offer, { veto: checkoutGuard(landing.repository, position)(offer.source) }),
    );
  });
  return reduction.submissions.at(-1)?.result === "landed" ? { ...reduction, ...stored } : reduction;
}

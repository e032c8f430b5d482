// The last checkpoint that this browser verified on this site. An honest log always begins with it.
import { base64 } from "@scure/base";
import { HASH_BYTES, rootOf } from "#tools/log/merkle";
import type { CheckedThread } from "#tools/log/thread-record";
import { fetched } from "./dom.ts";

interface Seen {
  key: string;
  size: number;
  root: string;
}

const placeFor = (base: string): string => `gatebook checkpoint ${base}`;

function seenIn({ keys, tree }: CheckedThread): Seen {
  return { key: keys.at(-1) ?? "", size: tree.size, root: base64.encode(tree.root) };
}

/** Undefined where the browser's settings forbid storage. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function remember(base: string, checked: CheckedThread): void {
  storage()?.setItem(placeFor(base), JSON.stringify(seenIn(checked)));
}

export async function compareWithLastSeen(
  base: string,
  checked: CheckedThread,
): Promise<{ rewritten: boolean; words: string }> {
  if (!storage()) return { rewritten: false, words: "This browser stores nothing, so it cannot notice a rewrite." };
  const [last, now]: [Seen | null, Seen] = [JSON.parse(storage()?.getItem(placeFor(base)) ?? "null"), seenIn(checked)];
  if (!last) return { rewritten: false, words: "This browser will remember it, and warn you if history is rewritten." };
  const earlier = `the checkpoint of ${last.size} entries that this browser saw before`;
  if (!checked.keys.includes(last.key))
    return { rewritten: true, words: `another key, ${last.key}, signed ${earlier}.` };
  return (await continues(base, last, now))
    ? { rewritten: false, words: `It continues ${earlier}.` }
    : { rewritten: true, words: `this log does not begin with ${earlier}.` };
}

async function continues(base: string, last: Seen, now: Seen): Promise<boolean> {
  if (now.size <= last.size) return now.size === last.size && now.root === last.root;
  const bytes = new Uint8Array(await (await fetched(`${base}log/leaves.bin`)).arrayBuffer());
  const leaves = Array.from({ length: now.size }, (_, index) =>
    bytes.subarray(index * HASH_BYTES, (index + 1) * HASH_BYTES),
  );
  const leadTo = ({ size, root }: Seen): boolean => base64.encode(rootOf(leaves.slice(0, size))) === root;
  return leadTo(now) && leadTo(last);
}

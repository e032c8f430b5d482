// The last checkpoint that this browser verified of each lab, by the lab's origin. An honest log always begins with it.
import { base64 } from "@scure/base";
import { rootOf } from "#tools/log/merkle";
import type { CheckedTree } from "#tools/log/thread-record";
import { BASE } from "./dom.ts";
import { leavesOf } from "./signed-log.ts";

interface Seen {
  key: string;
  size: number;
  root: string;
}

export interface History {
  /** What the reader must accept before this log is remembered in place of the last. */
  alarm?: { heading: string; words: string };
  /** That another lab was at this address before. */
  notice?: string;
  words?: string;
}

/** A key starts with its lab's origin. */
const originOf = ({ key }: Seen): string => key.split("+")[0] ?? "";
const ANOTHER_LAB = "Another lab has taken this address";

function seenIn({ keys, tree }: CheckedTree): Seen {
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

/** Under its address too, so that a host cannot escape its history unnoticed by changing its origin. */
export function remember(checked: CheckedTree): void {
  const seen = seenIn(checked);
  storage()?.setItem(`gatebook lab ${originOf(seen)}`, JSON.stringify(seen));
  storage()?.setItem(`gatebook checkpoint ${BASE}`, JSON.stringify(seen));
}

export async function compareWithLastSeen(checked: CheckedTree): Promise<History> {
  if (!storage()) return { words: "This browser stores nothing, so it cannot notice a rewrite." };
  const recalled = (name: string): Seen | null => JSON.parse(storage()?.getItem(`gatebook ${name}`) ?? "null");
  const [origin, here] = [originOf(seenIn(checked)), recalled(`checkpoint ${BASE}`)];
  const other = here && originOf(here) !== origin ? originOf(here) : undefined;
  const notice = other && `${ANOTHER_LAB}: this browser last verified ${other} here, and this is ${origin}.`;
  const last = recalled(`lab ${origin}`) ?? (other ? null : here);
  if (!last) return { notice, words: "This browser will remember it, and warn you if history is rewritten." };
  if (checked.lostKeys.includes(last.key)) {
    const words = `the key that this browser saw before, ${last.key}, has been replaced as lost, and vouches for nothing since. Ask the lab's owners for its new key.`;
    return { alarm: { heading: "A break in custody", words } };
  }
  if (!checked.keys.includes(last.key)) {
    const words = `it is called ${origin}, like the one that this browser verified before, but it never had that one's key, ${last.key}. That is to be expected if the lab was made again, as each run of the example makes it. If not, ask its owners.`;
    return { alarm: { heading: ANOTHER_LAB, words } };
  }
  const earlier = `the checkpoint of ${last.size} entries that this browser saw before`;
  return (await continues(last, checked))
    ? { notice, words: `It continues ${earlier}.` }
    : { alarm: { heading: "History has been rewritten", words: `this log does not begin with ${earlier}.` } };
}

async function continues(last: Seen, { tree }: CheckedTree): Promise<boolean> {
  if (tree.size <= last.size) return tree.size === last.size && base64.encode(tree.root) === last.root;
  const leaves = await leavesOf(tree);
  if (!leaves) throw new Error("the log's hashes do not lead to its signed root");
  return base64.encode(rootOf(leaves.slice(0, last.size))) === last.root;
}

import type { Nodes } from "mdast";
import type {} from "./nodes.ts";

/** A node and all below it, captions included, in the order of the text. */
export function nodesUnder(root: Nodes): Nodes[] {
  const nodes: Nodes[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    for (const child of childrenOf(node).toReversed()) pending.push(child);
  }
  return nodes;
}

function childrenOf(node: Nodes): Nodes[] {
  return [...("children" in node ? node.children : []), ...(("caption" in node && node.caption) || [])];
}

export function wordsOf(root: Nodes): string {
  return nodesUnder(root)
    .map((node) => ("value" in node ? node.value : ""))
    .join("");
}

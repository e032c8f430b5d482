import type { Element } from "hast";

/**
 * A place, among what is drawn from signed bytes, for something that those bytes do not give. The build fills it. Verify
 * and Re-run do not look inside, and tell the reader so by `name`. With no name, it holds only their own button or reply.
 */
export function gap(tagName: "div" | "span", name: string | null, key = ""): Element {
  return { type: "element", tagName, properties: { dataGap: key, dataUnchecked: name }, children: [] };
}

// KaTeX expands a formula's commands into MathML, which has few elements. That is what is turned into Typst.
import katex from "katex";

export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

/** Undefined if KaTeX cannot read the formula. */
export function mathmlOf(tex: string, displayMode: boolean): Element | undefined {
  try {
    return parse(katex.renderToString(tex, { displayMode, strict: "ignore", output: "mathml" }));
  } catch {
    return undefined;
  }
}

/** KaTeX closes every element, quotes every attribute and escapes all text, so this needs no XML parser. */
function parse(markup: string): Element {
  const root: Element = { name: "mrow", attributes: {}, children: [], text: "" };
  const open = [root];
  for (const [, closes, name, rest = "", text] of markup.matchAll(/<(\/?)(\w+)([^>]*)>|([^<]+)/g)) {
    const parent = open.at(-1) ?? root;
    if (!name) parent.text += text?.replace(/&[^;]+;/g, (entity) => ENTITIES[entity] ?? entity);
    else if (closes) open.pop();
    else {
      const pairs = [...rest.matchAll(/(\w+) ?="([^"]*)"/g)].map(([, key, value]) => [key, value]);
      const element: Element = { name, attributes: Object.fromEntries(pairs), children: [], text: "" };
      parent.children.push(element);
      if (!rest.endsWith("/")) open.push(element);
    }
  }
  return root;
}

/** The path of the site's root. Every script is in `assets/`, just under it. */
export const BASE = new URL("../", import.meta.url).pathname;

/** An element with text or other elements in it. Text never passes through an HTML parser. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** A sign and a word, as the pages set a status. */
export function verdict(good: boolean, word: string): HTMLElement {
  const status = make("b", `status ${good ? "good" : "bad"}`, word);
  status.dataset.sign = good ? "✓" : "✕";
  return status;
}

/** Leaves out a name that has no values. */
export function fieldList(fields: Record<string, (Node | string)[]>): HTMLElement {
  const rows = Object.entries(fields).filter(([, values]) => values.length);
  return make(
    "dl",
    "fields",
    ...rows.flatMap(([name, values]) => [make("dt", "", name), ...values.map((value) => make("dd", "", value))]),
  );
}

export async function fetched(address: string): Promise<Response> {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status})`);
  return response;
}

export function required<E extends Element = HTMLElement>(selector: string, within: ParentNode = document): E {
  const element = within.querySelector<E>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

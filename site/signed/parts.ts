// The modules of this folder draw what follows from signed bytes alone. The build writes a page with them, and Verify
// and Re-run draw it again in the reader's browser, from the bytes that they have checked.
import type { Element, ElementContent } from "hast";
import { h } from "hastscript";
import { ROLES } from "#tools/conveyor/roles";
import type { Author } from "#tools/core/generated/types";
import { labelOf } from "#tools/core/people";
import { partsOfLine } from "#tools/publisher/formula";
import { timeInWords } from "#tools/publisher/signed-text";
import { unbroken } from "#tools/publisher/typeset";
import { signOf } from "../lib/signs.ts";

/** Where things are on the site. Nobody signs that. */
export interface Links {
  base: string;
  /** By an id, or by an imported idea's name in the inbox. */
  record(name: string): string | undefined;
  agent(agent: string): string | undefined;
  file(path: string): string | undefined;
}

/** A title or a summary, with its formulas set. */
export function line(text: string): ElementContent[] {
  return withFormulas(text, unbroken);
}

/** An id, something in backticks, or a role's code after its name. */
const MARKED = /(\b[A-Z]\d{3,9}(?:\.\d+)?\b|`[^`]+`|(?<=[a-z] \()(?:M0|L|R[0-8](?:-lite)?)(?=\)))/;

/** As `line`, with ids and roles linked and what stands in backticks set as code. `words` sets the rest. */
export function linked(links: Links, text: string, words = unbroken): ElementContent[] {
  return withFormulas(text, (plain) =>
    plain.split(MARKED).flatMap((value, index) => {
      if (index % 2 === 0) return words(value);
      if (value.startsWith("`")) return h("code", value.slice(1, -1));
      if (Object.hasOwn(ROLES, value)) return h("a.term", { href: `${links.base}glossary/#${value}` }, value);
      const href = links.record(value);
      return href ? h("a.id", { href, dataRecord: value }, value) : unbroken(value);
    }),
  );
}

function withFormulas(text: string, set: (plain: string) => ElementContent[]): ElementContent[] {
  return partsOfLine(text).flatMap((part) => ("html" in part ? [raw(part.html)] : set(part.text)));
}

export function raw(value: string): ElementContent {
  return { type: "raw", value };
}

/** A status is a sign and a word. Its colour only repeats them. */
export function status(of: string, text = of): Element {
  const { tone, sign } = signOf(of);
  return h("span", { class: `status ${tone}`, dataSign: sign }, unbroken(text));
}

export function time(at: string): Element {
  return h("time", { datetime: at }, timeInWords(at));
}

export function author(links: Links, by: Author): Element {
  const href = links.agent(by.agent);
  return h(href ? "a.agent" : "span", { href }, labelOf(by));
}

export function file(links: Links, path: string): Element {
  const href = links.file(path);
  const download = href?.endsWith(".bin") ? path.split("/").at(-1) : undefined;
  return h(href ? "a.file" : "span.file", { href, download, dataEvidence: path }, path);
}

export function label(text: string | false | null): Element | null {
  return text ? h("span.label", text) : null;
}

export function field(name: string, ...values: (ElementContent | ElementContent[])[]): Element[] {
  return values.length ? [h("dt", name), ...values.map((value) => h("dd", value))] : [];
}

export function section(id: string, heading: string, ...content: (Element | Element[] | null)[]): Element {
  return h("section", h("h2", { id }, heading), ...content);
}

export const UNSEARCHED = { dataPagefindIgnore: "" };

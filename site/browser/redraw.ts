// Holds a part of the page to what site/signed/ draws from bytes that have been checked.
import type { Element as Tree } from "hast";
import { agentAddress } from "#tools/publisher/addresses";
import { htmlOf } from "#tools/publisher/typeset";
import type { Links } from "../signed/parts.ts";
import { BASE } from "./dom.ts";

/** Set by a reader, or by a check that has run before. */
const UNSIGNED_ATTRIBUTES = ["open", "data-checked"];

export function drawn(tree: Tree): Element {
  const template = document.createElement("template");
  template.innerHTML = htmlOf(tree);
  return template.content.firstElementChild as Element;
}

/**
 * Leaves in view what `tree` draws, with the page's own filling in each gap. If the page showed anything else, gives
 * the name of the first part that differed.
 */
export function redraw(shown: Element, tree: Tree): string | undefined {
  const signed = drawn(tree);
  const difference = differenceIn(shown, signed);
  if (difference) {
    const focused = document.activeElement as HTMLElement | null;
    const fillings = gapsIn(shown);
    for (const gap of gapsIn(signed)) {
      const index = fillings.findIndex(({ dataset }) => dataset.gap === gap.dataset.gap);
      const [filled] = index < 0 ? [] : fillings.splice(index, 1);
      if (filled) gap.append(...fillingOf(filled, gap));
    }
    shown.replaceWith(signed);
    focused?.focus();
  }
  (difference ? signed : shown).setAttribute("data-checked", "");
  return difference;
}

export function differenceIn(shown: Element, signed: Element): string | undefined {
  const part = firstDifference(shown, signed)?.closest<HTMLElement>("[data-part], [data-post], [data-signed]");
  return part ? (part.dataset.part ?? part.dataset.post ?? "something") : undefined;
}

function firstDifference(shown: Node | undefined, signed: Element): Element | undefined {
  if (!(shown instanceof Element) || !bare(shown).isEqualNode(bare(signed))) return signed;
  if (signed.hasAttribute("data-gap"))
    return fillingOf(shown, signed).length < shown.childNodes.length ? signed : undefined;
  for (const [index, child] of [...signed.childNodes].entries()) {
    const other = shown.childNodes[index] ?? null;
    if (!(child instanceof Element) && !child.isEqualNode(other)) return signed;
    const within = child instanceof Element && firstDifference(other ?? undefined, child);
    if (within) return within;
  }
  return shown.childNodes.length === signed.childNodes.length ? undefined : signed;
}

/** As much of a gap's content as belongs there. One that the reader is not warned of holds only a check's own control. */
function fillingOf(shown: Element, gap: Element): Node[] {
  if (gap.hasAttribute("data-unchecked")) return [...shown.childNodes];
  return [...shown.querySelectorAll(":scope > :is(button, .outcome)")].slice(0, 1);
}

function bare(element: Element): Node {
  const copy = element.cloneNode() as Element;
  for (const name of UNSIGNED_ATTRIBUTES) copy.removeAttribute(name);
  return copy;
}

/** Without those that lie in another's filling. */
function gapsIn(root: Element): HTMLElement[] {
  const all = [...root.querySelectorAll<HTMLElement>("[data-gap]")];
  return all.filter((gap) => !root.contains(gap.parentElement?.closest("[data-gap]") ?? null));
}

/** The name of each gap that has something in it. */
export function uncheckedIn(root: Element): string[] {
  return [...new Set(gapsIn(root).flatMap((gap) => (gap.hasChildNodes() && gap.dataset.unchecked) || []))];
}

/** The page's own word for where things are, if that is the kind of place on this site where they would be. */
export function linksOn(shown: Element): Links {
  const all = [...shown.querySelectorAll<HTMLElement>("a[href]")].flatMap((link) => {
    const href = link.getAttribute("href") ?? "";
    return href.startsWith(BASE) ? { href, address: href.slice(BASE.length), ...link.dataset } : [];
  }) as Record<string, string>[];
  const where = (key: string, accepts: (name: string, address: string) => boolean) => {
    const accepted = all.filter((link) => accepts(link[key] ?? "", link.address ?? ""));
    const hrefs = new Map(accepted.map((link) => [link[key], link.href]));
    return (name: string): string | undefined => hrefs.get(name);
  };
  const hrefs = new Set(all.map(({ href }) => href));
  return {
    base: BASE,
    record: where("record", isPlaceOf),
    file: where("evidence", (_, address) => /^files\/[0-9a-f]{64}\.\w+$/.test(address)),
    agent: (agent) => [BASE + agentAddress(agent)].find((href) => hrefs.has(href)),
  };
}

function isPlaceOf(name: string, address: string): boolean {
  const [, folder, page, place] = /^(\w+)\/(?:(\w+)\/)?(?:#([\w.]+))?$/.exec(address) ?? [];
  return folder === "log" || (name.endsWith(".md") ? folder === "ideas" : (place ?? page) === name);
}

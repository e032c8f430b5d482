import type { Heading, Nodes } from "mdast";
import { shortened } from "../../core/wording.ts";
import type { Part } from "./nodes.ts";
import { wordsOf } from "./walk.ts";

/** Gives each heading an id, as GitHub does or as its `{#id}` says, and each link to one its `place`. */
export function linkHeadings(nodes: Nodes[]): void {
  const counts = new Map<string, number>();
  const places = new Map<string, string>();
  for (const heading of nodes.filter((node) => node.type === "heading")) {
    const slug = takeGivenId(heading) ?? (slugOf(wordsOf(heading)) || "section");
    const count = counts.get(slug) ?? 0;
    counts.set(slug, count + 1);
    heading.id = count ? `${slug}-${count}` : slug;
    places.set(heading.id, heading.id);
    // Pandoc leaves a heading's number out of its id.
    const unnumbered = heading.id.replace(/^\P{L}+/u, "");
    if (unnumbered && !places.has(unnumbered)) places.set(unnumbered, heading.id);
  }
  for (const node of nodes) if (node.type === "link" && node.id) places.set(node.id, node.id);
  for (const node of nodes) {
    if (node.type === "link" && node.url.startsWith("#")) node.place ??= places.get(slugOf(decoded(node.url)));
  }
}

/** `@sec:method` names the heading "Method", or the one with `{#sec:method}`. Templates differ in their sections' numbers. */
export function sectionFinder(nodes: Nodes[]): (label: string) => Part | undefined {
  const headings = nodes.filter((node) => node.type === "heading").toReversed();
  const byId = new Map(headings.map((heading) => [(heading.id ?? "").replace(/^\P{L}+/u, ""), heading]));
  return (label) => {
    if (!/^sec:/i.test(label)) return undefined;
    const heading = byId.get(slugOf(label)) ?? byId.get(slugOf(label.slice("sec:".length)));
    return heading && { noun: "", number: `“${shortened(wordsOf(heading), 300)}”`, place: heading.id ?? "" };
  };
}

function takeGivenId({ children }: Heading): string | undefined {
  const last = children.at(-1);
  if (last?.type !== "text") return undefined;
  const given = /\{#([\w:.-]+)\}$/.exec(last.value);
  if (given) last.value = last.value.slice(0, given.index).trimEnd();
  return given?.[1] && slugOf(given[1]);
}

/** A heading's id, as on GitHub. */
export function slugOf(words: string): string {
  return words
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, "")
    .replace(/\s/g, "-");
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

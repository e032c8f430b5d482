// A Markdown syntax tree as Typst content. The functions that Typst lacks are in templates/typst/parts.typ.

import type { FootnoteDefinition, Image, Link, List, Nodes, Root, Table } from "mdast";
import { shortened } from "../../core/wording.ts";
import type { Formula, Part } from "../../records/markdown/nodes.ts";
import { figureNamed } from "../../records/markdown/numbering.ts";
import { namesReferences } from "../../records/markdown/typed-numbers.ts";
import { nodesUnder, wordsOf } from "../../records/markdown/walk.ts";
import { isSoundFormula } from "../formula.ts";
import { array, type Code, code, sequence, string } from "./code.ts";
import { typstMath } from "./math.ts";

export interface Surroundings {
  /** The name under which the compiler finds a picture, if the draft may show it. */
  pictureFile(target: string): string | undefined;
  compiles(piece: Code): boolean;
  warn(warning: string): void;
}

interface Context extends Surroundings {
  notes: Map<string, FootnoteDefinition>;
  /** The depth of the headings that are sections. */
  topDepth: number;
  /** The footnotes that have been set. */
  noted: Set<string>;
  /** The lists that stand under a References heading. */
  referenceLists: Set<Nodes>;
}

const ALIGNMENTS = { left: code`left`, center: code`center`, right: code`right` };
/** A table with more characters than this across has to wrap in every template. */
const LINE_LENGTH = 120;

/** A draft's only top heading is its title, if it comes first. */
export function typstContent(root: Root, surroundings: Surroundings): { title: Code; body: Code } {
  const nodes = nodesUnder(root);
  const [first, ...rest] = root.children;
  const headings = nodes.filter((node) => node.type === "heading");
  const notes = new Map(
    nodes.filter((node) => node.type === "footnoteDefinition").map((note) => [note.identifier, note]),
  );
  const isTitled =
    first?.type === "heading" && first.depth === 1 && headings.filter(({ depth }) => depth === 1).length === 1;
  const topDepth = headings.slice(isTitled ? 1 : 0).reduce((least, { depth }) => Math.min(least, depth), 6);
  const context: Context = {
    ...surroundings,
    notes,
    topDepth,
    noted: new Set(),
    referenceLists: referenceListsIn(root),
  };
  // Sections that the draft numbers itself get no second number from the template.
  const isNumbered = headings
    .slice(isTitled ? 1 : 0)
    .some((heading) => /^\d{1,2}[.)]?(\d\.?)* /.test(wordsOf(heading)));
  const numbering = isNumbered ? code`set heading(numbering:none)` : code`[]`;
  if (!isTitled) return { title: code`none`, body: sequence([numbering, all(root.children, context)]) };
  return {
    title: all(first.children, context),
    body: sequence([numbering, place(first.id), all(rest, context)]),
  };
}

function referenceListsIn({ children }: Root): Set<Nodes> {
  let isUnderReferences = false;
  return new Set(
    children.filter((node) => {
      if (node.type === "heading") isUnderReferences = namesReferences(node);
      return isUnderReferences && node.type === "list" && !node.ordered;
    }),
  );
}

function all(nodes: Nodes[], context: Context): Code {
  return sequence(nodes.map((node) => convert(node, context)));
}

function convert(node: Nodes, context: Context): Code {
  const inside = (): Code => all("children" in node ? node.children : [], context);
  switch (node.type) {
    case "text":
    case "citation":
      return prose(node.value);
    case "superscript":
      return code`super(typographic:false,${string(node.value)})`;
    case "subscript":
      return code`sub(typographic:false,${string(node.value)})`;
    case "paragraph":
      return sequence([code`parbreak()`, inside(), code`parbreak()`]);
    case "heading":
      return code`[#heading(level:${node.depth - context.topDepth + 1},${inside()})#${labelOf(node.id)}]`;
    case "emphasis":
      return code`emph(${inside()})`;
    case "strong":
      return code`strong(${inside()})`;
    case "delete":
      return code`strike(${inside()})`;
    case "blockquote":
      return code`quote(block:true,${inside()})`;
    case "break":
      return code`linebreak()`;
    case "thematicBreak":
      return code`line(length:100%,stroke:0.4pt)`;
    case "inlineCode":
      return code`raw(${string(node.value)})`;
    case "code":
      return code`raw(block:true,${string(node.value)})`;
    case "list":
      return list(node, context);
    case "link":
      return link(node, inside(), context);
    case "table":
      return table(node, context);
    case "image":
      return picture(node, context);
    case "footnoteReference":
      return footnote(node.identifier, context);
    case "formula":
      return formula(node, context);
    case "footnoteDefinition":
      return code`[]`;
    default:
      return inside();
  }
}

function prose(text: string): Code {
  const parts = text
    .replace(/[ \t\r\n]+/g, " ")
    .replace(/(?<!-)---(?!-)/g, "—")
    .replace(/(?<=\w)--(?=\w)|(?<= )--(?= )/g, "–")
    // After a citation or a formula, Typst would take a possessive's apostrophe for an opening quote.
    .replace(/^'(?=s\b)/, "’")
    .split(/(["'])/);
  return sequence(parts.map((part, index) => (index % 2 ? code`smartquote(double:${part === '"'})` : string(part))));
}

/** The prefix keeps a draft's labels apart from the templates'. */
function labelOf(id = ""): Code {
  return code`label(${string(`#${id}`)})`;
}

function place(id: string | undefined): Code {
  return code`[#metadata(none)#${labelOf(id)}]`;
}

/** The first paragraph stays on the line of its bullet or its footnote's number. */
function runIn(blocks: Nodes[], context: Context): Code {
  const [first, ...rest] = blocks;
  return all(first?.type === "paragraph" ? [...first.children, ...rest] : blocks, context);
}

function list(node: List, context: Context): Code {
  const { ordered, start, spread, children } = node;
  const items = children.map(({ checked, children: blocks }) => {
    const box = typeof checked === "boolean" ? [string(checked ? "☑ " : "☐ ")] : [];
    return sequence([...box, runIn(blocks, context)]);
  });
  if (context.referenceLists.has(node)) return code`reference-list(..${array(items)})`;
  return ordered
    ? code`enum(tight:${!spread},start:${start ?? 1},..${array(items)})`
    : code`list(tight:${!spread},..${array(items)})`;
}

function link({ url, place: id }: Link, text: Code, { warn }: Context): Code {
  if (id) return code`link-within(${labelOf(id)},${text})`;
  if (/^(https?|mailto):./i.test(url) && url.length < 2000) return code`link(${string(url)},${text})`;
  if (url.startsWith("#")) warn(`The link to ${shortened(url, 60)} is set as text: no heading has that address.`);
  return text;
}

function footnote(identifier: string, context: Context): Code {
  const label = code`label(${string(`^${identifier}`)})`;
  if (context.noted.has(identifier)) return code`footnote(${label})`;
  context.noted.add(identifier);
  return code`[#footnote(${runIn(context.notes.get(identifier)?.children ?? [], context)})#${label}]`;
}

function table({ align, children, caption, part }: Table, context: Context): Code {
  const columns = (align ?? []).map((side) => ALIGNMENTS[side ?? "left"]);
  const rows = children.map((row) => array(columns.map((_, at) => all(row.children[at]?.children ?? [], context))));
  const texts = columns.map((_, at) => children.map((row) => (row.children[at] ? wordsOf(row.children[at]) : "")));
  return code`data-table(${array(columns)},${widthsFor(texts)},${captioned(caption, part, context)},..${array(rows)})`;
}

/** Typst gives equal room to the columns that must wrap. Here one with more to say gets more, beyond its longest word. */
function widthsFor(columns: string[][]): Code {
  const longest = (texts: string[]): number => texts.reduce((most, { length }) => Math.max(most, length), 0);
  if (columns.reduce((sum, cells) => sum + longest(cells), 0) <= LINE_LENGTH) return code`${columns.length}`;
  const shares = columns.map(
    (cells) => 3 + longest(cells.flatMap((cell) => cell.split(" "))) + Math.min(longest(cells), 200) / 4,
  );
  return array(shares.map((share) => code`${share}fr`));
}

/** The caption, the number and the mark to which links lead. */
function captioned(caption: Nodes[] | undefined, part: Part | undefined, context: Context): Code {
  if (!part) return code`none`;
  return code`(words:${all(caption ?? [], context)},number:${string(part.number)},place:${place(part.place)})`;
}

function picture({ url, caption, part }: Image, context: Context): Code {
  const { pictureFile, compiles, warn } = context;
  const file = pictureFile(url);
  if (file && compiles(code`image(${string(file)})`))
    return code`picture(${string(file)},${captioned(caption, part, context)})`;
  const absence =
    figureNamed(url) === undefined
      ? "it is not a PNG, JPEG, SVG or PDF file in the ledger's evidence"
      : "the ledger has no rows for it";
  const reason = file ? "its file cannot be read" : absence;
  warn(`The figure ${shortened(url, 80)} is left out: ${reason}.`);
  return code`raw(${string(url)})`;
}

function formula({ value, isDisplay, ids }: Formula, { compiles, warn }: Context): Code {
  const places = ids.map(place);
  const set = isSoundFormula(value) ? typstMath(value, isDisplay) : undefined;
  if (set && compiles(set)) return sequence([...places, set]);
  const reason = set ? "Typst cannot set it" : "it is broken, or more than mathematics";
  warn(`The formula ${shortened(value.trim(), 60)} is set as code: ${reason}.`);
  return sequence([...places, code`raw(block:${isDisplay},${string(value)})`]);
}

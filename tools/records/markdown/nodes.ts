// What Gatebook's syntax tree has beyond mdast with GitHub's extensions.
import type { Literal, Node, PhrasingContent } from "mdast";

/** A part of a text to which the text can refer. */
export interface Part {
  /** Such as "Figure". A section has none, and is named by its heading. */
  noun: string;
  number: string;
  place: string;
}

/** `value` is TeX. An equation's number is in it as a `\tag`, and it holds no `\label` or `\eqref`. */
export interface Formula extends Literal {
  type: "formula";
  isDisplay: boolean;
  /** The places by which links name it. */
  ids: string[];
  /** The quotes whose values have been put into it. */
  traces: Trace[];
}

/** Where a quoted number came from. */
export interface Trace {
  anchor: string;
  isTested: boolean;
}

/** Its children are its value, or with no `trace` the quote as it was typed. */
export interface Quote extends Node {
  type: "quote";
  name: string;
  trace: Trace | undefined;
  children: PhrasingContent[];
}

/** `[see @lomb, p. 3; @scargle]` or `@lomb`, as in pandoc. `value` is as it was typed. */
export interface Citation extends Literal {
  type: "citation";
  items: { key: string; prefix: string; suffix: string; mode: "normal" | "in-text" | "year-only" }[];
}

export interface Script extends Literal {
  type: "superscript" | "subscript";
}

/** Where the list of references goes. */
export interface Bibliography extends Node {
  type: "bibliography";
}

/** It stands before the appendix. */
export interface PageBreak extends Node {
  type: "pageBreak";
}

declare module "mdast" {
  interface PhrasingContentMap {
    formula: Formula;
    quote: Quote;
    citation: Citation;
    script: Script;
  }
  interface RootContentMap {
    formula: Formula;
    quote: Quote;
    citation: Citation;
    script: Script;
    bibliography: Bibliography;
    pageBreak: PageBreak;
  }
  interface Heading {
    id?: string;
  }
  interface Image {
    caption?: PhrasingContent[];
    /** As in `{#fig:map}`. */
    label?: string;
    /** Only a figure, which stands alone in its paragraph, has one. */
    part?: Part;
  }
  interface Table {
    caption?: PhrasingContent[];
    /** The offset of the caption's paragraph. */
    captionAt?: number;
    part?: Part;
  }
  interface Link {
    /** The id of the heading, the formula, the figure or the table, in the same text, to which it leads. */
    place?: string;
    /** It leads nowhere, and is only a place to which other links lead. */
    id?: string;
  }
}

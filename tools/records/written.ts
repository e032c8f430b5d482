import { isAlias, isMap, isScalar, type Pair, type ParsedNode } from "yaml";
import type { Problem } from "../core/diagnostic.ts";
import type { Limits } from "../core/generated/types.ts";
import type { Span } from "./front-matter.ts";
import type { Source } from "./source.ts";
import { parseYaml, tooDeep } from "./syntax.ts";

/** YAML as it was typed, with aliases followed and before any value has a type. */
export type Written = WrittenText | WrittenList | WrittenMap;
export type WrittenText = Span & { shape: "text"; text: string; plain: boolean };
export type WrittenList = Span & { shape: "list"; items: Written[] };
export type WrittenMap = Span & { shape: "map"; entries: WrittenEntry[]; flow: boolean };
export type WrittenEntry = { key: WrittenText; value: Written };

/** A node, with the size and depth that it has once its aliases are written out. */
type Sized = { node: Written; size: number; depth: number };

export function readWritten(source: Source, span: Span, limits: Limits): Written | undefined {
  const document = parseYaml(source, span, limits);
  return document && new Expansion(source, limits).run(document.contents, span.start);
}

export function blankAt(offset: number): WrittenText {
  return { shape: "text", text: "", plain: true, start: offset, end: offset };
}

class Expansion {
  readonly #anchors = new Map<string, Sized>();
  readonly #unused = new Map<string, number>();
  #aliased = 0;
  #refused = false;

  constructor(
    readonly source: Source,
    readonly limits: Limits,
  ) {}

  run(root: ParsedNode | null, offset: number): Written | undefined {
    const { node } = this.#expand(root, offset);
    if (this.#refused) return undefined;
    for (const [name, start] of this.#unused) {
      const message = `YAML takes \`&${name.slice(0, 60)}\` for a label and leaves it out of the value.`;
      this.source.report(start, { rule: "lost-text", message, mend: "Put the value in quotes." }, "warning");
    }
    return node;
  }

  #expand(node: ParsedNode | null, offset: number): Sized {
    if (!node || this.#refused) return { node: blankAt(offset), size: 1, depth: 0 };
    const [start, end] = node.range;
    if (isAlias(node)) return this.#follow(node.source, start);
    let sized: Sized;
    if (isScalar(node)) {
      const text = String(node.value ?? "");
      if (!text.isWellFormed()) this.#refuse(start, HALF_CHARACTER);
      const plain = node.type === "PLAIN" && !node.tag;
      sized = { node: { shape: "text", text, plain, start, end }, size: text.length + 1, depth: 0 };
    } else if (isMap(node)) {
      const pairs = node.items.map((pair) => this.#pair(pair, start));
      const entries = pairs.map(([key, value]) => ({ key: key.node as WrittenText, value: value.node }));
      sized = around({ shape: "map", entries, flow: node.flow === true, start, end }, pairs.flat());
    } else {
      const items = node.items.map((item) => this.#expand(item, start));
      sized = around({ shape: "list", items: items.map((item) => item.node), start, end }, items);
    }
    if (sized.depth > this.limits.depth) this.#refuse(start, tooDeep(this.limits));
    if (node.anchor) {
      this.#anchors.set(node.anchor, sized);
      this.#unused.set(node.anchor, start);
    }
    return sized;
  }

  #pair(pair: Pair<ParsedNode, ParsedNode | null>, offset: number): [Sized, Sized] {
    const key = this.#expand(pair.key, offset);
    if (key.node.shape !== "text") this.#refuse(key.node.start, COMPOUND_KEY);
    return [key, this.#expand(pair.value, key.node.end)];
  }

  #follow(name: string, offset: number): Sized {
    const target = this.#anchors.get(name);
    this.#unused.delete(name);
    this.#aliased += target?.size ?? 0;
    if (!target) this.#refuse(offset, NO_SUCH_ALIAS);
    if (this.#aliased > this.limits.recordKiB * 1024) {
      this.#refuse(offset, {
        rule: "limit-aliases",
        message: `The aliases stand for more than ${this.limits.recordKiB} KiB, which is the limit.`,
        mend: "Use fewer aliases, or ask an owner to raise `limits.recordKiB` in ledger.yaml.",
      });
    }
    return target ?? this.#expand(null, offset);
  }

  #refuse(offset: number, problem: Problem): void {
    if (!this.#refused) this.source.report(offset, problem);
    this.#refused = true;
  }
}

function around(node: Written, children: Sized[]): Sized {
  return {
    node,
    size: children.reduce((sum, { size }) => sum + size, 1),
    depth: children.reduce((deepest, { depth }) => Math.max(deepest, depth), 0) + 1,
  };
}

const HALF_CHARACTER: Problem = {
  rule: "encoding",
  message: "A `\\u` escape stands for half of a character.",
  mend: "Type the character itself.",
};
const COMPOUND_KEY: Problem = {
  rule: "yaml-syntax",
  message: "A list or a mapping stands where a key belongs.",
  mend: "Put text that starts with `{{` or `[` in quotes.",
};
const NO_SUCH_ALIAS: Problem = {
  rule: "yaml-syntax",
  message: "The value starts with *, which YAML takes for an alias of an earlier value.",
  mend: "Put the value in quotes.",
};

// A formula as Typst: calls that are written here, whose arguments are strings and numbers.
import { own } from "../../core/json.ts";
import { array, type Code, code, sequence, string } from "./code.ts";
import { type Element, mathmlOf } from "./mathml.ts";

const APPLY_FUNCTION = "\u2061";
/** A noncharacter, which the Markdown reader lets into no text. It stands for an equation's number. */
const NUMBER = "\ufdd0";
const TAG = /\\tag(\*?)\s*\{((?:[^{}]|\{[^{}]*\})*)\}/g;
const EMPTY: Element = { name: "mrow", attributes: {}, children: [], text: "" };

/** The words of a `mathvariant`. */
const STYLES: Record<string, Code> = {
  normal: code`math.upright`,
  bold: code`math.bold`,
  italic: code`math.italic`,
  double: code`math.bb`,
  script: code`math.cal`,
  fraktur: code`math.frak`,
  sans: code`math.sans`,
  monospace: code`math.mono`,
};

/** Marks that span what they stand over or under. */
const OVER: Record<string, Code> = { "‾": code`math.overline`, "⏞": code`math.overbrace` };
const UNDER: Record<string, Code> = { "‾": code`math.underline`, "⏟": code`math.underbrace` };

/** Typst takes an accent as its combining character. */
const ACCENTS: Record<string, string> = {
  ...{ "^": "\u0302", "~": "\u0303", ˉ: "\u0304", "˘": "\u0306", "˙": "\u0307", "¨": "\u0308", "˚": "\u030a" },
  ...{ ˇ: "\u030c", ˊ: "\u0301", ˋ: "\u0300", "→": "\u20d7", "←": "\u20d6", "↔": "\u20e1" },
};

/** KaTeX writes bars as relations, which Typst would put space around. */
const BARS: Record<string, string> = { "∣": "|", "∥": "‖" };

/** KaTeX writes a step back, such as `\!`, as a space of that width and an invisible mark. These are in ems. */
const BACKSPACES: Record<string, number> = {
  "\u200a\u2063": -0.056,
  "\u2009\u2063": -0.167,
  "\u205f\u2063": -0.222,
  "\u2005\u2063": -0.278,
};

/** Undefined if the formula cannot be read. An element that has no rule here gives code that does not compile. */
export function typstMath(tex: string, isDisplay: boolean): Code | undefined {
  // KaTeX's MathML leaves out the tags of an `align`, so each tag is carried through it as text.
  const tags: Code[] = [];
  const marked = tex.replace(TAG, (_, star: string, tag: string) => {
    const words = mathmlOf(star ? `\\text{${tag}}` : `\\text{(${tag})}`, false);
    tags.push(code`math.equation(${convert(words ?? EMPTY)})`);
    return `\\text{${NUMBER}}`;
  });
  const root = mathmlOf(marked, isDisplay);
  if (!root) return undefined;
  if (!isDisplay) return code`math.equation(${convert(root)})`;
  return code`display-equation(${array(tags)},${convert(root)})`;
}

function convert(element: Element): Code {
  const { name, attributes, children } = element;
  const part = (index: number): Code => convert(children[index] ?? EMPTY);
  switch (name) {
    case "annotation":
      return code`[]`;
    case "mi":
    case "mn":
    case "mo":
    case "mtext":
      return children.length > 0 ? row(children) : token(element);
    case "mspace":
      return attributes.linebreak ? code`linebreak()` : code`h(${ems(attributes.width)}em)`;
    case "mfrac":
      return attributes.linethickness === "0px"
        ? code`math.vec(delim:none,${part(0)},${part(1)})`
        : code`math.frac(${part(0)},${part(1)})`;
    case "msqrt":
      return code`math.sqrt(${row(children)})`;
    case "mroot":
      return code`math.root(${part(1)},${part(0)})`;
    case "msub":
      return code`math.attach(${part(0)},br:${part(1)})`;
    case "msup":
      return code`math.attach(${part(0)},tr:${part(1)})`;
    case "msubsup":
      return code`math.attach(${part(0)},br:${part(1)},tr:${part(2)})`;
    case "munderover":
      return code`math.attach(${withLimits(children[0] ?? EMPTY)},b:${part(1)},t:${part(2)})`;
    case "mover":
    case "munder":
      return stacked(element);
    case "mtable":
      return table(element);
    case "menclose":
      return enclosed(element);
    case "mphantom":
      return code`hide(${row(children)})`;
    case "mstyle":
      if (attributes.displaystyle === "true") return code`math.display(${row(children)})`;
      return attributes.scriptlevel === "0" ? code`math.inline(${row(children)})` : row(children);
    case "span":
    case "math":
    case "semantics":
    case "mrow":
    case "mpadded":
    case "mtd":
      return row(children);
    default:
      return code`panic()`;
  }
}

function ems(length: string | undefined): number {
  return Math.max(-20, Math.min(20, Number.parseFloat(length ?? "") || 0));
}

function row(children: Element[]): Code {
  const parts = children.flatMap((child, index) => {
    if (child.text === APPLY_FUNCTION) return [];
    return children[index + 1]?.text === APPLY_FUNCTION ? code`math.op(${convert(child)})` : convert(child);
  });
  const isFenced = [children[0], children.at(-1)].some((end) => end?.attributes.fence === "true");
  if (isFenced) return code`math.lr(${sequence(parts)})`;
  return sequence(parts);
}

function token({ name, attributes, text }: Element): Code {
  if (text.includes(NUMBER)) {
    const parts = text.split(NUMBER).map((part) => code`text(${string(part)})`);
    return code`${array(parts)}.join(numbered-line)`;
  }
  const backspace = own(BACKSPACES, text);
  if (backspace) return code`h(${backspace}em)`;
  const { mathvariant = "", fence, minsize, stretchy, lspace } = attributes;
  const isSymbol = name !== "mtext" && [...text].length === 1;
  const isDelimiter = name === "mi" || fence !== undefined || stretchy === "false";
  let set = isSymbol ? code`[#symbol(${string((isDelimiter && BARS[text]) || text)})]` : code`text(${string(text)})`;
  if (name === "mo" && /^[a-z]{2}/i.test(text)) set = code`math.op(${set})`;
  if (minsize) set = code`math.stretch(${set},size:${ems(minsize)}em)`;
  else if (isSymbol && (lspace === "0em" || (name === "mi" && /[^\p{L}]/u.test(text))))
    set = code`math.class("normal",${set})`;
  const words = mathvariant === "bold" ? ["normal", "bold"] : mathvariant.split("-");
  return words.reduce<Code>((inner, word) => (STYLES[word] ? code`${STYLES[word]}(${inner})` : inner), set);
}

function stacked({ name, attributes, children: [under = EMPTY, mark = EMPTY] }: Element): Code {
  const base = convert(under);
  const spanning = (name === "mover" ? OVER : UNDER)[mark.name === "mo" && mark.text.length === 1 ? mark.text : ""];
  if (spanning) return code`${spanning}(${base})`;
  if (attributes.accent === "true") return code`math.accent(${base},${string(ACCENTS[mark.text] ?? mark.text)})`;
  return code`math.attach(${withLimits(under)},${name === "mover" ? code`t` : code`b`}:${convert(mark)})`;
}

/** Typst places the limits of a sum as TeX does. KaTeX's MathML would stack them even in a fraction. */
function withLimits(base: Element): Code {
  if (base.text === "∑" || base.text === "∏") return convert(base);
  return code`math.limits(${base.attributes.stretchy === "true" ? code`math.stretch(${convert(base)})` : convert(base)})`;
}

function table({ attributes: { columnalign = "", columnspacing = "" }, children }: Element): Code {
  const rows = children.map((line) => line.children.map(convert));
  // `aligned` and `gathered` are lines of an equation, and the rest are matrices.
  if (columnspacing.startsWith("0em")) {
    const lines = rows.map((cells) => code`${array(cells)}.join($&$.body)`);
    return code`${array(lines)}.join(linebreak())`;
  }
  const align = columnalign.startsWith("left") ? code`left` : code`center`;
  return code`math.mat(delim:none,align:${align},column-gap:1em,..${array(rows.map(array))})`;
}

function enclosed({ attributes: { notation = "" }, children }: Element): Code {
  if (notation.includes("strike")) return code`math.cancel(${row(children)})`;
  return notation === "box" ? code`boxed(${row(children)})` : code`panic()`;
}

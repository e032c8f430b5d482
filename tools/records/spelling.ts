import { parseId } from "../core/ids.ts";
import type { Json } from "../core/json.ts";
import { type Schema, type Spelling, wordsOf } from "./schema.ts";
import { readTime } from "./time.ts";
import type { Written, WrittenText } from "./written.ts";

const NUMBER = /^[-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const NULL = /^(?:~|null|Null|NULL)?$/;
const TRUTH = /^(?:true|True|TRUE|false|False|FALSE)$/;
const BOOLEANS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

const SPELLINGS: Record<Spelling, (text: string) => string> = {
  lower: (text) => text.trim().toLowerCase(),
  line: (text) =>
    text
      .split(/[\n\r\v\f\u0085\u2028\u2029]/)
      .map((line) => line.trim())
      .filter(Boolean)
      .join(" ")
      .normalize(),
  id: (text) => parseId(text)?.id ?? text,
  reference: (text) => SPELLINGS.id(pathWithout(text, ["ledger", "inbox"])),
  path: (text) => pathWithout(text, ["ledger"]),
  time: (text) => {
    const read = readTime(text);
    return "time" in read ? read.time : text;
  },
};

/** What is left of a key or an enumerated word when letter case and word dividers are set aside. */
export function fold(word: string): string {
  return word.toLowerCase().replaceAll(/[\s_-]/g, "");
}

export function matchWord(text: string, words: readonly string[]): string | undefined {
  if (words.includes(text)) return text;
  const folded = fold(text);
  return words.find((word) => fold(word) === folded);
}

export function isBlank(node: Written): boolean {
  return node.shape === "text" && node.text.trim() === "";
}

export function isNull(node: Written): boolean {
  return node.shape === "text" && node.plain && NULL.test(node.text);
}

/** A scalar in the type and spelling that its schema gives. Text that does not fit is left for the validator. */
export function spell(node: WrittenText, schema: Schema): Json {
  const { text } = node;
  const words = wordsOf(schema);
  if (words.length > 0) return matchWord(text, words) ?? text;
  const spelling = schema["x-spelling"];
  if (spelling) return SPELLINGS[spelling](text);
  if ([schema.type].flat().includes("string")) return schema.pattern ? text.trim() : text;
  if (schema.type === "boolean") return BOOLEANS.get(fold(text)) ?? text;
  if (schema.type === "number" || schema.type === "integer") {
    return readNumber(text.trim().replace(/^0+(?=\d)/, "")) ?? text;
  }
  return guess(node);
}

/** Where no schema gives a type, only an unquoted number, boolean or null is more than text. */
function guess(node: WrittenText): Json {
  if (!node.plain) return node.text;
  if (isNull(node)) return null;
  if (TRUTH.test(node.text)) return fold(node.text) === "true";
  return readNumber(node.text) ?? node.text;
}

/** A number, unless a double would turn it into another: `1234e567`, `1e-999`, or an integer of twenty digits. */
function readNumber(text: string): number | undefined {
  if (!NUMBER.test(text)) return undefined;
  const number = Number(text);
  if (number === 0) return /^[^e]*[1-9]/i.test(text) ? undefined : 0;
  const fits = /[.e]/i.test(text) ? Number.isFinite(number) : Number.isSafeInteger(number);
  return fits ? number : undefined;
}

/** A `..` or a leading slash stays, for the rules to refuse. */
function pathWithout(text: string, leading: string[]): string {
  const steps = text.trim().normalize().split(/[\\/]/);
  const kept = steps.filter((step, index) => step.trim() !== "." && (step.trim() !== "" || index === 0));
  const first = kept.findIndex((step, index) => !leading.includes(step.trim()) || index === kept.length - 1);
  return kept.slice(first).join("/").trim();
}

import type { ErrorObject } from "ajv";
import type { Problem } from "../core/diagnostic.ts";
import type { Json, JsonObject } from "../core/json.ts";
import { choices, described, unknownWord } from "./problems.ts";
import { fieldOf, pointerTo, type Schema, stepsOf, variantsOf, wordsOf } from "./schema.ts";
import { readTime } from "./time.ts";
import type { Place } from "./typing.ts";

const TYPE_NOUNS: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "`true` or `false`",
  object: "a mapping of keys to values",
  array: "a list",
};
const COMPARISONS: Record<string, string> = { ">=": "at least", "<=": "at most", ">": "above", "<": "below" };
const COUNTED: Record<string, string> = { Length: "characters", Items: "items", Properties: "keys" };

/** Puts one of Ajv's errors into words. An error that only repeats another gives nothing. */
export function explainViolation(
  error: ErrorObject,
  data: Json,
  places: ReadonlyMap<string, Place>,
): { pointer: string; problem: Problem } | undefined {
  const { instancePath: pointer, keyword, params } = error;
  const schema = places.get(pointer)?.schema ?? {};
  if (keyword === "required") {
    const key = String(params.missingProperty);
    return { pointer: pointerTo(pointer, key), problem: missingKey(pointerTo(pointer, key), fieldOf(schema, key)) };
  }
  if (keyword === "discriminator") {
    if (params.tagValue === undefined) return undefined;
    const tag = pointerTo(pointer, params.tag);
    return { pointer: tag, problem: unknownWord(fieldName(tag), params.tagValue, [...variantsOf(schema).keys()]) };
  }
  if (keyword === "if") return undefined;
  const value = stepsOf(pointer).reduce<unknown>((parent, step) => (parent as JsonObject | undefined)?.[step], data);
  return { pointer, problem: wrongValue(error, fieldName(pointer), value, schema) };
}

export function missingKey(pointer: string, schema: Schema): Problem {
  const words = wordsOf(schema);
  const key = stepsOf(pointer).at(-1);
  const hint = words.length > 0 ? `Write one of ${choices(words)}.` : advice(schema);
  return {
    rule: "missing-key",
    message: `\`${fieldName(pointer)}\` is missing or empty.`,
    mend: `Add \`${key}: …\`. ${hint}`.trim(),
  };
}

/** `/findings/0/gate` as `findings[0].gate`. */
function fieldName(pointer: string): string {
  const steps = stepsOf(pointer).map((step) => (/^\d+$/.test(step) ? `[${step}]` : `.${step.slice(0, 60)}`));
  return steps.join("").replace(/^\./, "");
}

function wrongValue({ keyword, params, message }: ErrorObject, field: string, value: unknown, schema: Schema): Problem {
  const words = wordsOf(schema);
  if (words.length > 0) return unknownWord(field, value, words);
  if (keyword === "type") return wrongType(field, value, schema);
  if (keyword === "pattern") return wrongForm(field, String(value), schema);
  if (params.comparison) {
    const range = `${COMPARISONS[params.comparison]} ${params.limit}`;
    return { rule: "out-of-range", message: `\`${field}\` is ${value}.`, mend: `Write a number that is ${range}.` };
  }
  const [, bound, counted = ""] = /^(min|max)(Length|Items|Properties)$/.exec(keyword) ?? [];
  if (bound) {
    return {
      rule: "wrong-length",
      message: `\`${field}\` has too ${bound === "min" ? "few" : "many"} ${COUNTED[counted]}.`,
      mend: `Give it at ${bound === "min" ? "least" : "most"} ${params.limit}.`,
    };
  }
  return { rule: "wrong-value", message: `\`${field}\` ${message}.`, mend: advice(schema) || "See its schema." };
}

function wrongType(field: string, value: unknown, schema: Schema): Problem {
  const noun = TYPE_NOUNS[String(schema.type)] ?? [schema.type].flat().join(" or ");
  const keys = schema.required ?? Object.keys(schema.properties ?? {});
  const mends: Record<string, string> = {
    string: "Give one value, in quotes if it starts with [ or { or holds a colon.",
    number: "Write digits and a decimal point, with no unit or commas.",
    integer: "Write at most 15 digits, with no unit or commas.",
    object: `Write \`key: value\` lines indented under it${keys.length > 0 ? `, for ${choices(keys)}` : ""}.`,
  };
  return {
    rule: "wrong-type",
    message: `\`${field}\` must be ${noun}, but is ${described(value)}.`,
    mend: mends[String(schema.type)] ?? `Write ${noun}.`,
  };
}

function wrongForm(field: string, text: string, schema: Schema): Problem {
  const time = schema["x-spelling"] === "time" ? readTime(text) : undefined;
  if (time && "fault" in time) {
    return { rule: "wrong-time", message: time.fault, mend: "Write it as 2026-07-26 or 2026-07-26 10:09 +02:00." };
  }
  const list = text.includes(",") ? " Where several are allowed, write them as [one, another]." : "";
  return { rule: "wrong-form", message: `\`${field}\` cannot be ${described(text)}.`, mend: advice(schema) + list };
}

function advice({ description = "", examples, pattern }: Schema): string {
  const form = pattern ? `It must match \`${pattern}\`.` : "";
  return `${description} ${examples ? `Its form is that of \`${examples[0]}\`.` : form}`.trim();
}

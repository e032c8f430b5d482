import { Scalar, stringify } from "yaml";
import { isObject } from "../core/json.ts";
import { fieldOf, narrow, resolve, type Schema } from "./schema.ts";

/** Text that another YAML reader would take for a number or a boolean is quoted, so that every reader agrees. */
export function writeYaml(data: unknown, schema: Schema): string {
  return stringify(arrange(data, schema), {
    lineWidth: 0,
    aliasDuplicateObjects: false,
    doubleQuotedAsJSON: true,
    singleQuote: false,
  });
}

/** Keys go in the schema's order, then the rest by code unit: equal data gives equal bytes. */
function arrange(value: unknown, schema: Schema): unknown {
  if (Array.isArray(value)) return value.map((item) => arrange(item, resolve(schema.items)));
  if (!isObject(value)) return scalar(value);
  const narrowed = narrow(schema, value);
  const keys = new Set([...Object.keys(narrowed.properties ?? {}), ...Object.keys(value).sort()]);
  const present = [...keys].filter((key) => Object.hasOwn(value, key) && value[key] !== undefined);
  return new Map(present.map((key) => [scalar(key), arrange(value[key], fieldOf(narrowed, key))]));
}

function scalar(value: unknown): Scalar {
  const node = new Scalar(value === 0 ? 0 : value);
  // Written out in digits, such a number would be read back as text.
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) node.format = "EXP";
  if (typeof value === "string" && /[^\S ]/.test(value))
    node.type = fitsBlock(value) ? "BLOCK_LITERAL" : "QUOTE_DOUBLE";
  return node;
}

/** Several lines, with no white space at their edges that an editor or YAML's indentation could change. */
function fitsBlock(text: string): boolean {
  return text.includes("\n") && !/^\s|[^\S \n]| \n| $|\n\n$/.test(text);
}

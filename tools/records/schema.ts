import type { IdLetter } from "../core/ids.ts";
import { type Json, own } from "../core/json.ts";
import { SCHEMAS, type SchemaName } from "./generated/schemas.ts";

export type Spelling = "lower" | "line" | "id" | "reference" | "path" | "time";

/** The part of JSON Schema that guides reading and writing. Validation is Ajv's job. */
export interface Schema {
  $ref?: string;
  description?: string;
  type?: string | string[];
  const?: Json;
  enum?: Json[];
  pattern?: string;
  examples?: Json[];
  required?: string[];
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema;
  oneOf?: Schema[];
  discriminator?: { propertyName: string };
  "x-spelling"?: Spelling;
  "x-refers"?: IdLetter[];
  "x-shorthand"?: string;
}

export function schemaNamed(name: SchemaName): Schema {
  return SCHEMAS[name];
}

const resolved = new WeakMap<Schema, Schema>();

/** Follows `$ref`, which always names its file. What stands beside it, such as a description, wins. */
export function resolve(schema: Schema = {}): Schema {
  const { $ref, ...beside } = schema;
  if (!$ref) return schema;
  const known = resolved.get(schema);
  if (known) return known;
  const [file = "", inside = ""] = $ref.split("#");
  let target: unknown = SCHEMAS[file.replace(".schema.json", "") as SchemaName];
  for (const step of stepsOf(inside)) target = (target as Record<string, unknown>)[step];
  const whole = { ...resolve(target as Schema), ...beside };
  resolved.set(schema, whole);
  return whole;
}

/** The branches of a discriminated union, by the word that selects each. */
export function variantsOf({ oneOf = [], discriminator }: Schema): Map<string, Schema> {
  if (!discriminator) return new Map();
  return new Map(
    oneOf
      .map((branch) => resolve(branch))
      .flatMap((branch) => wordsOf(fieldOf(branch, discriminator.propertyName)).map((word) => [word, branch] as const)),
  );
}

/** The schema that describes this very value: for a union, the branch that it selects. */
export function narrow(schema: Schema, value: Readonly<Record<string, unknown>>): Schema {
  return (schema.discriminator && variantsOf(schema).get(String(value[schema.discriminator.propertyName]))) || schema;
}

export function fieldOf({ properties = {}, additionalProperties }: Schema, key: string): Schema {
  return resolve(own(properties, key) ?? (typeof additionalProperties === "object" ? additionalProperties : {}));
}

/** The words that an enumeration or a constant allows. */
export function wordsOf(schema: Schema): string[] {
  return (schema.enum ?? [schema.const]).filter((word) => typeof word === "string");
}

export function pointerTo(parent: string, step: string | number): string {
  return `${parent}/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function stepsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

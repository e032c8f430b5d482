// Facts against their schema. The validator is loaded here, and only when it is needed.
import type { ValidateFunction } from "ajv";
import type { Problem } from "../core/diagnostic.ts";
import type { FactSchema } from "../core/generated/types.ts";
import { type JsonObject, own } from "../core/json.ts";
import { likeliest, listed } from "../core/wording.ts";
import { pointerTo } from "../records/schema.ts";
import { isMisreading, quoted } from "./misreading.ts";
import { type Resolvers, resolverOf } from "./resolvers.ts";
import { factsOf, type Schema, specOf } from "./state.ts";
import { scaleOf } from "./units.ts";

/** A problem at a JSON pointer into what was read. */
export type Fault = Problem & { pointer: string };

export type SchemaMeasure = Pick<Schema, "scales" | "baseline"> & { faults: Fault[] };

export async function canonicalFacts(
  definition: FactSchema,
  given: JsonObject,
  resolvers: Resolvers,
): Promise<{ facts: JsonObject; faults: Fault[] }> {
  const { facts, faults } = readFacts(definition, given, resolvers, "/facts");
  const validate = await validatorOf(definition);
  if (validate(facts)) return { facts, faults };
  for (const { instancePath, keyword, message, params } of validate.errors ?? []) {
    const pointer = `/facts${instancePath}`;
    if (keyword !== "required" || instancePath) {
      const allowed = keyword === "enum" ? `: ${quoted(params.allowedValues)}` : "";
      const text = `${instancePath.slice(1) || "the facts"} ${message}${allowed}`;
      faults.push({ pointer, rule: "bad-fact", message: text, mend: "Give a value that the fact schema allows." });
    } else if (own(given, params.missingProperty) === undefined) {
      const mend = 'Add it. A value that starts with "#" needs quotes.';
      faults.push({ pointer, rule: "missing-fact", message: `the fact ${params.missingProperty} is required`, mend });
    }
  }
  return { facts, faults };
}

/** What the rules need of a fact schema and cannot work out for themselves. */
export async function measureSchema(definition: FactSchema, resolvers: Resolvers): Promise<SchemaMeasure> {
  const given = definition["x-baseline"];
  const { facts, faults } = readFacts(definition, given ?? {}, resolvers, "/x-baseline");
  const scales: Schema["scales"] = {};
  for (const fact of factsOf(definition)) {
    const { type, unit } = specOf(definition, fact);
    try {
      if (type === "quantity" && unit) scales[fact] = scaleOf(unit);
    } catch (error) {
      faults.push(faultOf(error, pointerTo("/properties", fact), fact));
    }
  }
  await validatorOf(definition).catch(({ message }: Error) => {
    const mend = "Mend it, as JSON Schema draft 7. A `$ref` can only point inside this file.";
    faults.push({ pointer: "", rule: "bad-schema", message: `this is not a JSON Schema: ${message}`, mend });
  });
  return { scales, baseline: given ? facts : null, faults };
}

function readFacts(
  definition: FactSchema,
  given: JsonObject,
  resolvers: Resolvers,
  at: string,
): { facts: JsonObject; faults: Fault[] } {
  const known = factsOf(definition);
  const facts: JsonObject = {};
  const faults: Fault[] = [];
  for (const [fact, value] of Object.entries(given)) {
    const pointer = pointerTo(at, fact);
    const spec = specOf(definition, fact);
    try {
      if (!known.includes(fact)) faults.push(unknownFact(fact, known, pointer));
      else facts[fact] = resolverOf(resolvers, spec.type).canonical(value, spec, scaleOf);
    } catch (error) {
      faults.push(faultOf(error, pointer, `${fact}: ${quoted(value)}`));
    }
  }
  return { facts, faults };
}

function unknownFact(fact: string, known: string[], pointer: string): Fault {
  const meant = likeliest(fact, known);
  const mend = meant ? `Did you mean ${meant}?` : `Its facts are ${listed(known)}.`;
  return { pointer, rule: "unknown-fact", message: `the schema has no fact ${quoted(fact)}`, mend };
}

function faultOf(error: unknown, pointer: string, what: string): Fault {
  const { rule, message, mend } = isMisreading(error)
    ? error.problem
    : { rule: "bad-fact", message: `cannot be read: ${(error as Error).message}`, mend: "Check it." };
  return { pointer, rule, message: `${what} ${message}`, mend };
}

const validators = new WeakMap<FactSchema, ValidateFunction>();
/** Compiling is slow, and every copy of a ledger that a program opens has its own objects for the same schemas. */
const compiled = new Map<string, ValidateFunction>();

/** It judges canonical values, so a `minimum` is in the schema's unit, and `x-fact` takes the place of `type`. */
async function validatorOf(definition: FactSchema): Promise<ValidateFunction> {
  const known = validators.get(definition);
  if (known) return known;
  const { Ajv } = await import("ajv");
  const properties = Object.entries(definition.properties ?? {}).map(([fact, property]) => [
    fact,
    property["x-fact"]?.type ? { ...property, type: undefined } : property,
  ]);
  const schema = { ...definition, $schema: undefined, $async: undefined, properties: Object.fromEntries(properties) };
  const text = JSON.stringify(schema);
  const validate =
    compiled.get(text) ??
    new Ajv({ strict: false, allErrors: true, logger: false, ownProperties: true }).compile(schema);
  compiled.set(text, validate);
  validators.set(definition, validate);
  return validate;
}

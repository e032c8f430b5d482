// Writes the reference of every schema's fields to the path given, or to docs/reference/records.md.
import { writeFileSync } from "node:fs";
import { RECORD_SCHEMAS, SCHEMAS } from "../dist/records/generated/schemas.js";
import { resolve, variantsOf, wordsOf } from "../dist/records/schema.js";
import { code, row } from "./document-markdown.js";

const NOUNS = { string: "text", object: "mapping", integer: "whole number" };
const BOUNDS = {
  minimum: (limit) => `at least ${limit}`,
  exclusiveMinimum: (limit) => `above ${limit}`,
  maximum: (limit) => `at most ${limit}`,
  exclusiveMaximum: (limit) => `below ${limit}`,
  maxLength: (limit) => `up to ${limit} characters`,
  maxItems: (limit) => `up to ${limit} items`,
};

const nameOf = ({ $id }) => $id.replace(".schema.json", "");

function typeOf(schema) {
  if (schema.$id) return `[${nameOf(schema)}](#${nameOf(schema)})`;
  if (schema.enum || "const" in schema) return (schema.enum ?? [schema.const]).map(code).join(", ");
  const branches = schema.anyOf ?? schema.oneOf;
  if (branches) return branches.map((branch) => typeOf(resolve(branch))).join(" or ");
  const nouns = [schema.type ?? "any"].flat().map((type) => NOUNS[type] ?? type);
  const bounds = Object.keys(BOUNDS).flatMap((key) => (key in schema ? [BOUNDS[key](schema[key])] : []));
  const noun = schema.type === "array" ? `list (${typeOf(resolve(schema.items))})` : nouns.join(" or ");
  return [noun, ...bounds].join(", ");
}

function needOf(schema, isRequired) {
  if (isRequired) return "required";
  const value = JSON.stringify(schema.default ?? {}, null, 1).replaceAll(/\n */g, " ");
  return value === "{}" ? "" : code(value);
}

function rowsOf(schema, prefix = "") {
  return Object.entries(schema.properties ?? {}).flatMap(([key, unresolved]) => {
    const field = resolve(unresolved);
    const cells = [code(prefix + key), typeOf(field), needOf(field, schema.required?.includes(key))];
    return [row([...cells, field.description ?? ""]), ...rowsUnder(field, prefix + key)];
  });
}

function rowsUnder(schema, path) {
  if (schema.$id) return [];
  if (schema.items) return rowsUnder(resolve(schema.items), `${path}[]`);
  const words = wordsOf(resolve(schema.propertyNames));
  return [
    ...rowsOf(schema, `${path}.`),
    ...(words.length > 0 ? [row([code(`${path}.*`), "", "", `The keys are ${words.map(code).join(", ")}.`])] : []),
    ...(schema.additionalProperties ? rowsUnder(resolve(schema.additionalProperties), `${path}.*`) : []),
    ...(schema.anyOf ?? schema.oneOf ?? []).flatMap((branch) => rowsUnder(resolve(branch), path)),
  ];
}

function section(heading, schema) {
  const header = ["| Field | Type | Default | Meaning |", "| --- | --- | --- | --- |"];
  const variants = [...variantsOf(schema)].map(([word, variant]) => section(`### ${word}`, variant));
  const fields = variants.length > 0 ? variants : [[...header, ...rowsOf(schema)].join("\n")];
  return [heading, schema.description, ...fields].filter(Boolean).join("\n\n");
}

const names = new Set([...Object.values(RECORD_SCHEMAS), ...Object.keys(SCHEMAS)]);
const sections = [...names].filter((name) => SCHEMAS[name].type).map((name) => section(`## ${name}`, SCHEMAS[name]));
const opening = `# Fields

\`npm run docs\` generates this page from \`schemas/\`. [Records](../records.md) says how values may be spelt.
\`a[].b\` is the key \`b\` in each item of the list \`a\`. A field marked required is so only where its parent is given.`;

writeFileSync(process.argv[2] ?? "docs/reference/records.md", `${[opening, ...sections].join("\n\n")}\n`);

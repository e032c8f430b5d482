// Turns `schemas/` into the TypeScript that is never written by hand: record types and the default policy.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import Ajv from "ajv";
import { compile } from "json-schema-to-typescript";

const BANNER = "// Generated from schemas/ by scripts/generate.js. Do not edit.\n";
const schemas = readdirSync("schemas").map((name) => JSON.parse(readFileSync(`schemas/${name}`, "utf8")));

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, BANNER + text);
}

/** The schemas as the types should see them: one document, with every default filled in and no `x-` keys. */
function typedDocument() {
  const definitions = Object.fromEntries(schemas.map((schema) => [schema.$id, schema]));
  const document = { anyOf: schemas.map(({ $id }) => ({ $ref: $id })), definitions };
  return JSON.parse(JSON.stringify(document), (key, value) => {
    if (["$id", "$schema", "patternProperties", "minItems", "maxItems"].includes(key)) return undefined;
    if (value?.$ref) {
      const [file, inside = ""] = value.$ref.split("#");
      const target = inside.split("/").reduce((node, step) => (step ? node[step] : node), definitions[file]);
      return target.title ? { $ref: `#/definitions/${file}${inside}` } : { type: target.type };
    }
    if (value?.type !== "object" || !value.properties) return value;
    const defaulted = Object.keys(value.properties).filter((name) => "default" in value.properties[name]);
    return { ...value, required: [...(value.required ?? []), ...defaulted] };
  });
}

const types = await compile(typedDocument(), "AnySchema", { bannerComment: "", format: false });
write("tools/core/generated/types.ts", `import type { JsonObject } from "../json.ts";\n${types}`);

const ajv = new Ajv({ schemas, useDefaults: true, discriminator: true, allowUnionTypes: true });
ajv.addVocabulary(["x-spelling", "x-refers", "x-shorthand", "tsType"]);
const policy = { name: "Gatebook", owners: ["nobody"] };
ajv.validate("policy.schema.json", policy);
write(
  "tools/core/generated/default-policy.ts",
  `import type { Policy } from "./types.ts";\nexport const DEFAULT_POLICY: Policy = ${JSON.stringify({ ...policy, owners: [] })};\n`,
);

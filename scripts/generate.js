// Turns `schemas/` into the TypeScript that is never written by hand: types, validators and the default policy.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import Ajv from "ajv";
import standalone from "ajv/dist/standalone/index.js";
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

const ajv = new Ajv({
  schemas,
  useDefaults: true,
  discriminator: true,
  allowUnionTypes: true,
  allErrors: true,
  code: { source: true, esm: true, lines: true },
});
ajv.addVocabulary(["x-spelling", "x-refers", "x-shorthand", "tsType"]);
const policy = { name: "Gatebook", owners: ["nobody"] };
ajv.validate("policy.schema.json", policy);
write(
  "tools/core/generated/default-policy.ts",
  `import type { Policy } from "./types.ts";\nexport const DEFAULT_POLICY: Policy = ${JSON.stringify({ ...policy, owners: [] })};\n`,
);

const nameOf = ({ $id }) => $id.replace(".schema.json", "");
const identifierOf = (schema) => `validate_${nameOf(schema).replaceAll(/\W/g, "_")}`;
const records = schemas.filter((schema) => schema.properties?.kind?.const);
const recordTypes = records.map(({ title }) => title);

write(
  "tools/records/generated/schemas.ts",
  `import type { ${recordTypes.join(", ")} } from "../../core/generated/types.ts";
export type AnyRecord = ${recordTypes.join(" | ")};
export type SchemaName = ${schemas.map((schema) => JSON.stringify(nameOf(schema))).join(" | ")};
export const RECORD_SCHEMAS: Record<AnyRecord["kind"], SchemaName> = ${JSON.stringify(
    Object.fromEntries(records.map((schema) => [schema.properties.kind.const, nameOf(schema)])),
  )};
export const SCHEMAS: Record<SchemaName, object> = ${JSON.stringify(
    Object.fromEntries(schemas.map((schema) => [nameOf(schema), schema])),
  )};
`,
);

/** Ajv's standalone code calls `require` for its few run-time functions, which an ES module has to import. */
function validatorModule() {
  const imports = new Set();
  const code = standalone(ajv, Object.fromEntries(schemas.map((schema) => [identifierOf(schema), schema.$id])));
  const body = code.replaceAll(/require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g, (_call, name) => {
    imports.add(`import ${name} from "ajv/dist/runtime/${name}.js";\n`);
    return `(${name}.default ?? ${name})`;
  });
  return `// @ts-nocheck
import type { ErrorObject } from "ajv";
import type { SchemaName } from "./schemas.ts";
${[...imports].join("")}${body.replaceAll("export const ", "const ")}
export const VALIDATORS: Record<SchemaName, { (data: unknown): boolean; errors?: ErrorObject[] | null }> = {
${schemas.map((schema) => `  ${JSON.stringify(nameOf(schema))}: ${identifierOf(schema)},`).join("\n")}
};
`;
}

write("tools/records/generated/validators.ts", validatorModule());

// npm leaves the lock file out of a package. The workflows that `init` writes need it, to install the same libraries.
mkdirSync("dist", { recursive: true });
writeFileSync("dist/dependencies.lock", JSON.stringify(JSON.parse(readFileSync("package-lock.json", "utf8"))));

// Units need only mathjs's one-file bundle. A copy of it gives the same answers, and spares users the rest of the package.
mkdirSync("dist/mathjs", { recursive: true });
copyFileSync("node_modules/mathjs/lib/browser/math.js", "dist/mathjs/math.cjs");
for (const path of ["lib/browser/math.js.LICENSE.txt", "LICENSE", "NOTICE"])
  copyFileSync(`node_modules/mathjs/${path}`, `dist/mathjs/${basename(path)}`);

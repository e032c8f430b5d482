// GitHub's own description of its API, as a judge of requests and of faked replies.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";

const file = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
/** OpenAPI 3.0 says `nullable` where JSON Schema has a union. */
const API = JSON.parse(readFileSync(file, "utf8"), (_key, value) => {
  if (value?.nullable !== true && value?.nullable !== false) return value;
  const { nullable, ...rest } = value;
  return nullable ? { anyOf: [rest, { type: "null" }] } : rest;
});
const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, inlineRefs: false });

const resolved = (node) =>
  node?.$ref
    ? resolved(
        node.$ref
          .split("/")
          .slice(1)
          .reduce((at, key) => at[key], API),
      )
    : node;
const jsonSchemaOf = (node) => resolved(node)?.content?.["application/json"]?.schema;
const validators = new Map();

function demand(schema, value, what: string) {
  if (!validators.has(schema))
    validators.set(schema, ajv.compile({ ...schema, components: { schemas: API.components.schemas } }));
  const validate = validators.get(schema);
  if (!validate(value)) throw new Error(`${what}: ${ajv.errorsText(validate.errors)}`);
}

/** Gives the request's route and its path's values, or throws if GitHub does not describe it. */
export function checkRequest(method: string, url: URL, body: object | undefined) {
  const patternOf = (path: string) =>
    new RegExp(`^${path.replace(/\{([\w-]+)\}/g, (_, name) => `(?<${name.replaceAll("-", "_")}>[^/]+)`)}$`);
  const path = Object.keys(API.paths)
    .filter((each) => API.paths[each][method.toLowerCase()] && patternOf(each).test(url.pathname))
    .sort((one, other) => one.split("{").length - other.split("{").length)[0];
  if (!path) throw new Error(`GitHub has no ${method} ${url.pathname}`);
  const operation = API.paths[path][method.toLowerCase()];
  const route = `${method} ${path}`;
  const values = { ...patternOf(path).exec(url.pathname)?.groups };
  for (const [name, text] of [...Object.entries(values), ...url.searchParams]) {
    const schema = resolved(operation.parameters?.map(resolved).find((each) => each.name === name)?.schema);
    if (!schema) throw new Error(`${route} has no parameter ${name}`);
    demand(schema, schema.type === "integer" ? Number(text) : text, `${route} ${name}`);
  }
  const schema = jsonSchemaOf(operation.requestBody);
  if (schema) demand(schema, body ?? null, `the body of ${route}`);
  const unknown = Object.keys(body ?? {}).find((key) => !(schema?.anyOf?.[0] ?? schema)?.properties?.[key]);
  if (unknown) throw new Error(`${route} has no field ${unknown}`);
  return { route, values };
}

/** Fills in what the description requires and `given` leaves out, and throws if the result is not a reply of this route. */
export function replyFor(route: string, status: number, given: unknown, headers: object = {}) {
  const [method, path] = route.split(" ");
  const described = resolved(API.paths[path][method.toLowerCase()].responses[status]);
  if (!described && status < 400) throw new Error(`${route} never answers ${status}`);
  if ("link" in headers && !described?.headers?.Link) throw new Error(`${route} is not paged`);
  // Limits and outages can meet any request, and are not listed for each. They come as GitHub's basic error.
  const schema = described ? jsonSchemaOf(described) : API.components.schemas["basic-error"];
  if (!schema) return undefined;
  const body = filled(schema, given);
  demand(schema, body, `the ${status} of ${route}`);
  return body;
}

function filled(node, given) {
  const { allOf, ...own } = resolved(node);
  const schema = allOf ? resolved(allOf[0]) : own;
  const choices = schema.anyOf ?? schema.oneOf;
  if (given === null || (given === undefined && choices?.some(({ type }) => type === "null"))) return null;
  if (choices) return filled(choices[0], given);
  if (schema.type === "array") return (given ?? []).map((item) => filled(schema.items, item));
  if (schema.type !== "object") return given ?? schema.enum?.[0] ?? { string: "", boolean: false }[schema.type] ?? 0;
  const keys = new Set([...(schema.required ?? []), ...Object.keys(given ?? {})]);
  return Object.fromEntries([...keys].map((key) => [key, filled(schema.properties[key], given?.[key])]));
}

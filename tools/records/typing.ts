import type { Json, JsonObject } from "../core/json.ts";
import { likeliest } from "../core/wording.ts";
import { duplicateKey, lostComment, reservedKey, splitByComma, unknownKey } from "./problems.ts";
import { fieldOf, pointerTo, resolve, type Schema, variantsOf, wordsOf } from "./schema.ts";
import type { Source } from "./source.ts";
import { fold, isBlank, isNull, matchWord, spell } from "./spelling.ts";
import type { Written, WrittenEntry, WrittenMap, WrittenText } from "./written.ts";

/** Where a value was written, and the schema by which it was read. */
export interface Place {
  offset: number;
  schema: Schema;
}

/** Gives written YAML the types and spellings of a schema, setting aside unknown and duplicate keys. */
export class Typing {
  readonly places = new Map<string, Place>();
  /** Pointers of keys that were probably meant by a misspelt one, and so need not be reported as missing too. */
  readonly misspelt = new Set<string>();

  constructor(readonly source: Source) {}

  value(node: Written, schema: Schema, pointer: string, offset: number): Json {
    const narrowed = node.shape === "map" ? selectVariant(node, schema) : schema;
    this.places.set(pointer, { offset, schema: narrowed });
    if (schema.type === "array") return this.#list(node.shape === "list" ? node.items : [node], schema, pointer);
    if (node.shape === "list") return this.#list(node.items, schema.items ? schema : {}, pointer);
    if (node.shape === "map") return this.#map(node, narrowed, pointer);
    const shorthand = schema["x-shorthand"];
    if (!shorthand) return spell(node, schema);
    return { [shorthand]: this.value(node, fieldOf(schema, shorthand), pointerTo(pointer, shorthand), offset) };
  }

  #list(items: Written[], schema: Schema, pointer: string): Json[] {
    const itemSchema = resolve(schema.items);
    for (const item of items) this.#warnOfComment(item, itemSchema);
    return items
      .filter((item) => !(isTyped(itemSchema) && isBlank(item)))
      .map((item, index) => this.value(item, itemSchema, pointerTo(pointer, index), item.start));
  }

  #map(node: WrittenMap, schema: Schema, pointer: string): JsonObject {
    const data: JsonObject = {};
    const seen = new Map<string, WrittenText>();
    for (const entry of node.entries) {
      const key = keyFor(entry.key.text, schema);
      const earlier = key === undefined ? undefined : seen.get(key);
      if (key === undefined || (isSplit(entry, node) && !keysOf(schema).includes(key)))
        this.#reportUnknown(entry, node, schema, pointer);
      else if (key === "__proto__") this.source.report(entry.key.start, reservedKey(key));
      else if (earlier) this.#reportDuplicate(key, earlier, entry.key);
      else {
        seen.set(key, entry.key);
        const value = this.#field(entry, key, schema, pointerTo(pointer, key));
        if (value !== undefined) data[key] = value;
      }
    }
    return data;
  }

  #field({ key: { start }, value }: WrittenEntry, key: string, parent: Schema, pointer: string): Json | undefined {
    const schema = fieldOf(parent, key);
    this.#warnOfComment(value, schema);
    const absent = parent.required?.includes(key) ? isBlank(value) : isUnfilled(value, schema);
    if (!absent || !isTyped(schema)) return this.value(value, schema, pointer, start);
    this.places.set(pointer, { offset: start, schema });
    return undefined;
  }

  #reportUnknown(entry: WrittenEntry, map: WrittenMap, schema: Schema, pointer: string): void {
    const { key } = entry;
    if (isSplit(entry, map)) {
      this.source.report(key.start, splitByComma(key.text));
      return;
    }
    const keys = keysOf(schema);
    const meant = likeliest(key.text, keys);
    if (meant) this.misspelt.add(pointerTo(pointer, meant));
    this.source.report(key.start, unknownKey(key.text, keys, meant, takesOwnKeys(schema)));
  }

  #reportDuplicate(key: string, first: WrittenText, second: WrittenText): void {
    const lineOf = ({ start }: WrittenText): number => this.source.at(start).line;
    this.source.report(second.start, duplicateKey(key, lineOf(first), lineOf(second)));
  }

  /** In free text, `Result #3` and `the # of counts` are seldom comments. Two spaces before `# ` say that it is one. */
  #warnOfComment(node: Written, schema: Schema): void {
    const isFreeText = schema.type === "string" && !schema.pattern && !schema.enum;
    if (node.shape !== "text" || !node.plain || !isFreeText) return;
    const isProse = node.text !== "" && [undefined, "line"].includes(schema["x-spelling"]);
    const comment = (isProse ? /^(?: #|[ \t]+#\S).*/ : /^[ \t]*#\S.*/).exec(this.source.text.slice(node.end));
    if (comment) this.source.report(node.end, lostComment(node.text, comment[0]), "warning");
  }
}

/** In `{ distance: 6,400 kpc }`, YAML sees the value 6 and a key with no colon. */
function isSplit({ key, value }: WrittenEntry, map: WrittenMap): boolean {
  return map.flow && value.start === key.end && isBlank(value);
}

function selectVariant(node: WrittenMap, schema: Schema): Schema {
  const selector = schema.discriminator?.propertyName;
  if (!selector) return schema;
  const variants = variantsOf(schema);
  const words = [...variants.keys()];
  const given = node.entries.find(({ key }) => fold(key.text) === fold(selector))?.value;
  const word = given?.shape === "text" ? matchWord(given.text, words) : undefined;
  return variants.get(word ?? "") ?? { ...schema, properties: { [selector]: { type: "string", enum: words } } };
}

function keysOf({ properties = {}, propertyNames }: Schema): string[] {
  return [...Object.keys(properties), ...wordsOf(resolve(propertyNames))];
}

function takesOwnKeys({ patternProperties = {} }: Schema): boolean {
  return "^x-" in patternProperties;
}

/** The schema's spelling of a key, or undefined when it has no place for it. */
function keyFor(text: string, schema: Schema): string | undefined {
  if (takesOwnKeys(schema) && /^x-/i.test(text)) return `x-${text.slice(2)}`;
  const names = resolve(schema.propertyNames);
  const isClosed = schema.additionalProperties === false || names.enum;
  const other = names["x-spelling"] === "lower" ? text.toLowerCase() : text;
  return matchWord(text, keysOf(schema)) ?? (isClosed ? undefined : other);
}

function isTyped(schema: Schema): boolean {
  return schema.type !== undefined || wordsOf(schema).length > 0;
}

/** Nothing, a null, or a section of a template in which no known key was given a value. */
function isUnfilled(node: Written, schema: Schema): boolean {
  if (node.shape !== "map") return isBlank(node) || isNull(node);
  const known = Object.keys(schema.properties ?? {});
  return (
    node.entries.length > 0 && node.entries.every(({ key, value }) => matchWord(key.text, known) && isBlank(value))
  );
}

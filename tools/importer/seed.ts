import { type Diagnostic, GatebookError } from "../core/diagnostic.ts";
import { isObject, type Json, type JsonObject } from "../core/json.ts";

/** A Markdown file or a table's row, from which an idea is made. */
export interface Seed {
  /** What a later import knows it by: a file's path in its folder, or a table's name and the row's title. */
  from: string;
  /** Where it was found, for messages. */
  place: Pick<Diagnostic, "file" | "line">;
  title: string;
  fields: JsonObject;
  /** The fields as they were written, for when a record cannot hold them. */
  written: string;
  body: string;
}

export interface Row {
  line: number;
  fields: JsonObject;
}

export function refusal(file: string, line: number, message: string, mend: string): GatebookError {
  return new GatebookError({ rule: "import", file, line, message, mend });
}

export type Warn = (place: Seed["place"], message: string, mend: string) => void;

/** The first of these keys, in any letter case, whose value is text. */
export function keyAmong(fields: JsonObject, names: readonly string[]): string | undefined {
  const isText = (key: string): boolean => typeof fields[key] === "string" && String(fields[key]).trim() !== "";
  return names.flatMap((name) =>
    Object.keys(fields).filter((key) => key.trim().toLowerCase() === name && isText(key)),
  )[0];
}

export function without(fields: JsonObject, ...keys: (string | undefined)[]): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}

export function inWords(value: Json): string {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  return isObject(value)
    ? Object.entries(value)
        .map(([key, part]) => `${key} ${inWords(part)}`)
        .join(", ")
    : String(value ?? "");
}

/** A value for one line of a body, in which nothing is markup but an address. */
export function asText(value: string): string {
  return value
    .replace(/\p{Cc}+/gu, " ")
    .replace(/https?:\/\/[^\s<>]*[^\s<>.,;:)]|[\\`*_[\]<>|~$&@^]/g, (part) =>
      part.length > 1 ? `<${part}>` : `\\${part}`,
    );
}

/** A block that no text inside it can close. */
export function fenced(text: string, language: string): string {
  const fence = "`".repeat([...text.matchAll(/`+/g)].reduce((most, [run]) => Math.max(most, run.length + 1), 3));
  return `${fence}${language}\n${text.replace(/\n?$/, "\n")}${fence}\n`;
}

// A CSV or a YAML list: one idea for each row.
import { basename, extname } from "node:path";
import { stringify } from "yaml";
import { isObject, type Json, type JsonObject } from "../core/json.ts";
import { listed } from "../core/wording.ts";
import { csvRows } from "./csv.ts";
import { asText, inWords, keyAmong, type Row, refusal, type Seed, type Warn, without } from "./seed.ts";
import { readLoosely } from "./yaml.ts";

const TITLES = ["title", "idea", "question", "name", "problem", "subject", "summary"];
const BODIES = ["body", "description", "text", "notes", "abstract", "hypothesis"];

export function seedsOfTable(file: string, written: string, warn: Warn, titleKey?: string): Seed[] {
  const text = unfenced(written);
  const titles = titleKey ? [titleKey.toLowerCase()] : TITLES;
  const rows = /\.(ya?ml|json)$/i.test(file)
    ? yamlRows(file, text)
    : withoutMargins(file, csvRows(file, text, titles), titles, warn);
  if (!rows.length) throw refusal(file, 1, "it has no rows", "Give a header, and under it a row for each idea.");
  const keys = [...new Set(rows.flatMap(({ fields }) => Object.keys(fields)))];
  if (titleKey && !keys.some((key) => key.toLowerCase() === titleKey.toLowerCase())) {
    throw refusal(file, 1, `it has no column "${titleKey}"`, `Give --title with ${listed(keys.slice(0, 12), "or")}.`);
  }
  const hasTitles = rows.some(({ fields }) => keyAmong(fields, titles));
  return rows.map(({ line, fields }) => {
    const [named, told] = [keyAmong(fields, titles), keyAmong(fields, BODIES)];
    const [firstKey, firstValue = ""] = Object.entries(fields)[0] ?? [];
    const title = named
      ? String(fields[named])
      : `${basename(file, extname(file))}: ${firstKey} ${inWords(firstValue)}`;
    if (!named && hasTitles)
      warn({ file, line }, `a row has no title, and is called "${title}"`, "Give it one in the inbox.");
    const rest = without(fields, named, told);
    const body = told
      ? `${fields[told]}\n`
      : Object.entries(rest)
          .map(([key, value]) => `- ${asText(key)}: ${asText(inWords(value))}\n`)
          .join("");
    return {
      from: `${basename(file)}: ${title}`,
      place: { file, line },
      title,
      fields: rest,
      written: stringify(rest),
      body,
    };
  });
}

/** A table that was copied from a chat comes inside a code fence. Its lines keep their numbers. */
function unfenced(text: string): string {
  return /^\s*```/.test(text)
    ? text
        .trimEnd()
        .replace(/```.*/, "")
        .replace(/\n```$/, "")
    : text;
}

/** A row of units under the header, or of totals at the foot, is no idea. */
function withoutMargins(file: string, rows: Row[], titles: string[], warn: Warn): Row[] {
  const [first, ...others] = rows;
  const [name] = Object.keys(others[0]?.fields ?? {});
  const isBlank = name !== undefined && !first?.fields[name] && others.every(({ fields }) => fields[name]);
  const isUnits = isBlank && !keyAmong(first?.fields ?? {}, titles);
  const last = others.at(-1);
  const isTotals = /^((grand )?totals?|sum):?$/i.test(String(Object.values(last?.fields ?? {})[0]));
  const margins = [isUnits && first, isTotals && last].filter((row) => typeof row === "object");
  for (const row of margins) {
    const message = `this row seems to hold ${row === first ? "units" : "totals"}, and was left out`;
    warn({ file, line: row.line }, message, "If it is an idea, give it a title of its own and import again.");
  }
  return rows.filter((row) => !margins.includes(row));
}

/** The list, or the only list that the file holds. An item may be a bare title. */
function yamlRows(file: string, text: string): Row[] {
  const read = readLoosely(/\.json$/i.test(file) ? asYaml(text) : text);
  if ("message" in read) throw refusal(file, read.line, read.message, read.mend);
  const lists = (isObject(read.data) ? Object.values(read.data) : [read.data]).filter((value): value is Json[] =>
    Array.isArray(value),
  );
  if (lists.length !== 1)
    throw refusal(
      file,
      1,
      `it holds ${lists.length ? "several lists" : "no list"}`,
      "Make it one list, with an item for each idea.",
    );
  return (lists[0] ?? [])
    .filter(Boolean)
    .map((item) => ({ line: 1, fields: isObject(item) ? filled(item) : { title: inWords(item) } }));
}

/** As in a CSV, an empty value is no field. */
function filled(item: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(item).filter(([, value]) => value !== "" && value !== null));
}

/** JSON is read as YAML so that numbers stay as they were typed. There `null` would be a word, and `//` no comment. */
function asYaml(json: string): string {
  return json.replace(/"(?:[^"\\\n]|\\.)*"|(\bnull\b)|(^[ \t]*\/\/.*)/gm, (token, isNull, isComment) =>
    isNull ? '""' : isComment ? "" : token,
  );
}

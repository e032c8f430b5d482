// A CSV or a YAML list: one idea for each row.
import { basename, extname } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "yaml";
import { GatebookError } from "../core/diagnostic.ts";
import { isObject, type Json, type JsonObject } from "../core/json.ts";
import { listed } from "../core/wording.ts";
import { plain } from "../report/markdown.ts";
import { inWords, keyAmong, type Seed, type Warn, without } from "./seed.ts";
import { readLoosely } from "./yaml.ts";

const TITLES = ["title", "idea", "question", "name", "problem", "subject", "summary"];
const BODIES = ["body", "description", "text", "notes", "abstract", "hypothesis"];
const SEPARATORS = [",", ";", "\t", "|"];

interface Row {
  line: number;
  fields: JsonObject;
}

export function seedsOfTable(file: string, written: string, warn: Warn, titleKey?: string): Seed[] {
  const text = unfenced(written);
  const rows = /\.(ya?ml|json)$/i.test(file) ? yamlRows(file, text) : withoutMargins(file, csvRows(file, text), warn);
  const keys = [...new Set(rows.flatMap(({ fields }) => Object.keys(fields)))];
  if (titleKey && !keys.some((key) => key.toLowerCase() === titleKey.toLowerCase())) {
    throw refusal(file, 1, `it has no column "${titleKey}"`, `Give --title with ${listed(keys.slice(0, 12), "or")}.`);
  }
  return rows.map(({ line, fields }) => {
    const [named, told] = [keyAmong(fields, titleKey ? [titleKey.toLowerCase()] : TITLES), keyAmong(fields, BODIES)];
    const [firstKey, firstValue = ""] = Object.entries(fields)[0] ?? [];
    const title = named
      ? String(fields[named])
      : `${basename(file, extname(file))}: ${firstKey} ${inWords(firstValue)}`;
    const rest = without(fields, named, told);
    const body = told
      ? `${fields[told]}\n`
      : Object.entries(rest)
          .map(([key, value]) => `- ${plain(key)}: ${plain(inWords(value))}\n`)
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
function withoutMargins(file: string, rows: Row[], warn: Warn): Row[] {
  const [first, ...others] = rows;
  const [name] = Object.keys(others[0]?.fields ?? {});
  const isUnits = name !== undefined && !first?.fields[name] && others.every(({ fields }) => fields[name]);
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
  const read = readLoosely(text);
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
    .map((item) => ({ line: 1, fields: isObject(item) ? item : { title: inWords(item) } }));
}

function csvRows(file: string, text: string): Row[] {
  const records = recordsIn(file, text);
  const filled = ({ record }: Parsed): number => record.filter(Boolean).length;
  // A title above the table fills fewer cells than its header, which names a column for whatever any row has.
  const widest = records.reduce((most, each) => Math.max(most, filled(each)), 0);
  const start = records.findIndex((each) => filled(each) > widest / 2);
  const names = (records[start]?.record ?? []).map((name, index, all) =>
    name && all.indexOf(name) === index ? name : `${name || "column"} ${index + 1}`,
  );
  return records.slice(start + 1).map(({ record, info }) => {
    if (record.slice(names.length).some(Boolean)) {
      throw refusal(
        file,
        info.lines,
        `this row has ${record.length} cells, and the header has ${names.length}`,
        "Put quotes round any value that holds the separator.",
      );
    }
    return {
      line: info.lines,
      fields: Object.fromEntries(record.flatMap((value, index) => (value ? [[names[index], value]] : []))),
    };
  });
}

interface Parsed {
  record: string[];
  info: { lines: number };
}

function recordsIn(file: string, text: string): Parsed[] {
  const declared = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  const options = {
    from_line: declared ? 2 : 1,
    info: true,
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  };
  const read = (delimiter: string, to?: number): Parsed[] =>
    parse(text, { ...options, delimiter, ...(to && { to }) }) as unknown as Parsed[];
  try {
    return read(
      declared ??
        SEPARATORS.map((each) => [each, evenness(() => read(each, 50))] as const).sort((a, b) => b[1] - a[1])[0]?.[0] ??
        ",",
    );
  } catch (error) {
    const { message, lines = 1 } = error as Error & { lines?: number };
    throw refusal(
      file,
      lines,
      `it cannot be read as CSV: ${message}`,
      "Close the quotes there, or save it again as CSV.",
    );
  }
}

/** The separator is the one that cuts the most rows into the same number of cells, and then into the most. */
function evenness(sample: () => Parsed[]): number {
  try {
    const widths = sample().map(({ record }) => record.length);
    const score = (width: number): number =>
      width > 1 ? widths.filter((each) => each === width).length + 1 - 1 / width : 0;
    return Math.max(0, ...widths.map(score));
  } catch {
    return 0;
  }
}

function refusal(file: string, line: number, message: string, mend: string): GatebookError {
  return new GatebookError({ rule: "import", file, line, message, mend });
}

// A CSV as people save it: with any separator, and perhaps a caption above its header.
import { parse } from "csv-parse/sync";
import { type Row, refusal } from "./seed.ts";

const SEPARATORS = [",", ";", "\t", "|"];

/** `titles` are the names, in lower case, that a column of titles may have. */
export function csvRows(file: string, text: string, titles: readonly string[]): Row[] {
  const records = recordsIn(file, text);
  const start = headerAmong(records, titles);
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

/** A caption fills fewer cells than the header under it. So may a header, which is then known by its column of titles. */
function headerAmong(records: Parsed[], titles: readonly string[]): number {
  const filled = ({ record }: Parsed): number => record.filter(Boolean).length;
  const widest = records.reduce((most, each) => Math.max(most, filled(each)), 0);
  const firstWide = records.findIndex((each) => filled(each) > widest / 2);
  const named = records
    .slice(0, firstWide + 1)
    .findLastIndex(({ record }) => record.some((cell) => titles.includes(cell.toLowerCase())));
  return named < 0 ? firstWide : named;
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

// From a seed to the text of an idea that the reducer will take.
import { stripVTControlCharacters } from "node:util";
import { hasErrors } from "../core/diagnostic.ts";
import type { IdeaRecord, Limits } from "../core/generated/types.ts";
import type { JsonObject } from "../core/json.ts";
import { shortened } from "../core/wording.ts";
import { readRecord, writeRecord } from "../records/record.ts";
import { fenced, type Seed, type Warn } from "./seed.ts";

export const MARK = "x-imported";

export interface RecordOptions {
  head: Omit<IdeaRecord, "title">;
  mark: { from: string; digest: string };
  limits: Limits;
  /** Keeps text as an evidence file, and gives a link to it. */
  attach(text: string): string;
  warn: Warn;
}

/** Whatever a record cannot hold as it is goes into the body, and whatever is too long for that, into evidence. */
export function recordOf(seed: Seed, body: string, { head, mark, limits, attach, warn }: RecordOptions): string {
  const line =
    stripVTControlCharacters(seed.title)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim() || "Untitled";
  const title = shortened(line, 300);
  const text = (fields: JsonObject, content: string): string =>
    writeRecord({ ...head, title, ...fields, [MARK]: mark } as IdeaRecord, content);
  const isSound = (record: string): boolean =>
    !hasErrors(readRecord("", new TextEncoder().encode(record), limits).diagnostics);

  const whole = text(ownKeys({ ...seed.fields, ...(title !== line && { "full-title": line }) }), body);
  if (isSound(whole)) return whole;
  const everything = `${title === line ? "" : `${line}\n\n`}${seed.written.trim() ? `${fenced(seed.written, "yaml")}\n` : ""}${body}`;
  if (isSound(text({}, everything))) {
    warn(
      seed.place,
      "a record cannot hold its keys, so they are kept in the body",
      "Look it over. The text is all there.",
    );
    return text({}, everything);
  }
  warn(
    seed.place,
    `it is over the limit of ${limits.recordKiB} KiB for a record, so it is kept as evidence`,
    "Put its gist in the idea.",
  );
  return text(
    {},
    `This note is too long for a record. [Its whole text](${attach(everything)}) is among the evidence.\n`,
  );
}

function ownKeys(fields: JsonObject): JsonObject {
  const renamed: JsonObject = {};
  for (const [key, value] of Object.entries(fields)) {
    let name = `x-${key.replace(/^x-/i, "")}`;
    while (name === MARK || name in renamed) name += "_";
    renamed[name] = value;
  }
  return renamed;
}

// Whether a locator lies within its file. Rows, lines, chunks and frames count from 1; characters and pixels from 0.
import type { EvidencePointer, Locator } from "../core/generated/types.ts";
import { isObject, type Json, own } from "../core/json.ts";
import { counted } from "../core/wording.ts";
import { stepsOf } from "../records/schema.ts";
import { readText } from "../records/text.ts";

/** Why the locator is out of scope, if it is. */
type Scope = (locator: Locator, bytes: Uint8Array) => string | undefined | Promise<string | undefined>;

export const LOCATOR_FORMS: Record<EvidencePointer["kind"], string> = {
  file: "no locator",
  span: "{ from: 0, to: 40 }, in characters",
  lines: "{ from: 3, to: 5 }",
  row: "{ from: 12, to: 12 }, where the header is row 1",
  chunk: "{ index: 2 } for a paragraph, or { index: 2, size: 1000 } in characters",
  pointer: "{ pointer: /results/0/distance }",
  region: "{ x: 0, y: 0, width: 10, height: 10 }, in pixels",
  frame: "{ from: 30, to: 30 }",
  timestamp: '{ from: 1.5, to: 4 }, in seconds, or { at: "08:47:00" } as a text spells it',
  request: "{ id: req-42 }, as a log spells it",
};

const INCOMPLETE = "its locator is incomplete";

const SCOPES: Record<EvidencePointer["kind"], Scope> = {
  file: (locator) => (Object.keys(locator).length ? "a whole file takes no locator" : undefined),
  span: inText(({ from, to }, text) => {
    if (from === undefined || to === undefined) return INCOMPLETE;
    return among({ from: from + 1, to }, charactersIn(text), "character");
  }),
  lines: inText((locator, text) => among(locator, text ? text.replace(/\n$/, "").split("\n").length : 0, "line")),
  row: inText(async (locator, text) => among(locator, await rowsIn(text), "row")),
  chunk: inText((locator, text) => {
    const paragraphs = text.split(/\n[ \t]*\n/).filter((part) => part.trim());
    return among(locator, locator.size ? Math.ceil(charactersIn(text) / locator.size) : paragraphs.length, "chunk");
  }),
  pointer: inText(({ pointer }, text) => (pointer?.startsWith("/") ? pointerFault(pointer, text) : INCOMPLETE)),
  async region({ x, y, width, height }, bytes) {
    if (x === undefined || y === undefined || !width || !height) return INCOMPLETE;
    const { Width, Height } = await mediaIn(bytes);
    if (!Width || !Height) return "the file is not an image whose size can be read";
    return x + width <= Width && y + height <= Height ? undefined : `the image is ${Width} by ${Height} pixels`;
  },
  async frame(locator, bytes) {
    const { FrameCount, Width } = await mediaIn(bytes);
    return Width ? among(locator, FrameCount ?? 1, "frame") : "the file is not a film whose frames can be counted";
  },
  async timestamp(locator, bytes) {
    const { at, from, to = from } = locator;
    if (at !== undefined) return inText((_, text) => mentionFault(at, text))(locator, bytes);
    if (from === undefined || to === undefined) return INCOMPLETE;
    const { Duration } = await mediaIn(bytes);
    if (!Duration) return "the file is not a recording whose length can be read";
    return from <= to && to <= Duration ? undefined : `the recording runs from 0 to ${Duration} s`;
  },
  request: inText(({ id }, text) => (id ? mentionFault(id, text) : INCOMPLETE)),
};

export async function scopeFault(
  { kind, locator = {} }: EvidencePointer,
  bytes: Uint8Array,
): Promise<string | undefined> {
  return SCOPES[kind](locator, bytes);
}

function inText(scope: (locator: Locator, text: string) => ReturnType<Scope>): Scope {
  return (locator, bytes) => {
    const { text } = readText("", bytes);
    return text === undefined ? "the file is not UTF-8 text" : scope(locator, text);
  };
}

function among({ index, from = index, to = from }: Locator, count: number, noun: string): string | undefined {
  if (from === undefined || to === undefined) return INCOMPLETE;
  if (!Number.isInteger(from) || !Number.isInteger(to) || from < 1 || from > to) return `its locator names no ${noun}`;
  return to <= count ? undefined : `the file has ${counted(count, noun)}`;
}

function charactersIn(text: string): number {
  return text.replace(/[\udc00-\udfff]/g, "").length;
}

/** A quoted cell may hold line ends, so rows are not lines. */
async function rowsIn(text: string): Promise<number> {
  const { parse } = await import("csv-parse/sync");
  const lenient = { relax_quotes: true, relax_column_count: true, skip_records_with_error: true };
  return parse(text.trimEnd(), { ...lenient, delimiter: [",", ";", "\t"], on_record: () => [] }).length;
}

function pointerFault(pointer: string, text: string): string | undefined {
  let value: Json | undefined;
  try {
    value = JSON.parse(text);
  } catch {
    return "the file is not JSON";
  }
  for (const step of stepsOf(pointer)) {
    if (Array.isArray(value)) value = /^(0|[1-9]\d*)$/.test(step) ? value[Number(step)] : undefined;
    else value = isObject(value) ? own(value, step) : undefined;
  }
  return value === undefined ? `the file has nothing at ${pointer}` : undefined;
}

/** `req-4` is not mentioned by `req-42`. */
function mentionFault(word: string, text: string): string | undefined {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<!\\w)${literal}(?!\\w)`).test(text) ? undefined : `the file does not mention ${word}`;
}

type Media = Partial<Record<"Width" | "Height" | "FrameCount" | "Duration", number>>;

async function mediaIn(bytes: Uint8Array): Promise<Media> {
  const { default: openMediaInfo } = await import("mediainfo.js");
  const reader = await openMediaInfo();
  try {
    const { media } = await reader.analyzeData(bytes.length, (size, offset) => bytes.subarray(offset, offset + size));
    const tracks = (media?.track ?? []) as Media[];
    return { Duration: tracks[0]?.Duration, ...tracks.find(({ Width }) => Width) };
  } finally {
    reader.close();
  }
}

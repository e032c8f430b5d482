// How a pack stays bounded, and how it keeps what others wrote from passing for its own words.
import { shortened } from "../core/wording.ts";

/** Everything that some reader takes for the end of a line. */
const LINE_END = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
/** Controls, and the characters that reorder or hide text. */
const UNSEEN = /(?!\t)[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/**
 * Others' text, in at most `room` characters and a line that says where the rest is. Every line gets the mark, so
 * there is no closing fence for the text to forge.
 */
export function asData(text: string, room: number, rest: string): string {
  const whole = text.trim();
  const lines = whole.slice(0, room).split(LINE_END);
  const marked = lines.map((line) => `> ${line.replace(UNSEEN, "\ufffd")}`.trimEnd()).join("\n");
  const fits = Math.max(whole.length, marked.length) <= room;
  return fits ? marked : `${shortened(marked, room)}\n\nCut short. The rest is in ${rest}.`;
}

export function section(heading: string, ...paragraphs: (string | false | undefined)[]): string {
  const present = paragraphs.filter(Boolean);
  return present.length ? [`## ${heading}`, ...present].join("\n\n") : "";
}

/** A section that holds nothing but others' text. With no text there is no section. */
export function dataSection(heading: string, text: string, room: number, rest: string): string {
  return section(heading, text.trim() && asData(text, room, rest));
}

/** Items that are shown whole or not at all, so that none loses its threshold. */
export function listSection(heading: string, items: string[], gap: string, room: number, rest: string): string {
  const shown: string[] = [];
  for (const item of items) {
    if (inFull([...shown, item].join(gap)).length > room) break;
    shown.push(item);
  }
  const isCut = shown.length < items.length;
  return section(heading, shown.length > 0 && inFull(shown.join(gap)), isCut && `Cut short. The rest is in ${rest}.`);
}

/** Others' text whose length something else bounds. */
export function inFull(text: string): string {
  return asData(text, Infinity, "");
}

/** One item of a list, so that a long one cannot crowd out the others. */
export function clipped(text: string, room: number): string {
  return shortened(text.slice(0, 2 * room).replace(/\s+/g, " "), room);
}

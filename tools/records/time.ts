import { inWords, type Message } from "../core/messages.ts";
import { formatTime } from "../core/time.ts";

// `Date.parse` would read 2024-02-31 as 2 March, and a time without a zone in the machine's own.
const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;
const DATES = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?|[a-z]{3,9})[-/.](?<day>\d\d?)/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /](?<month>[a-z]{3,9})[.,]?[- /](?<year>\d{4})/,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/,
  /^(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.](?<year>\d{4})/,
];
const CLOCK = /^(?:t|,? (?:at )?)(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?(?: ?([ap])\.?m\.?)?/;
const ZONE = /^ ?(?:z|utc?|gmt)? ?(?:([+-])(\d\d?)(?::?(\d\d))?)?$/;
const MINUTE = 60_000;

type Part = { milliseconds: number; rest: string } | Message;

/** Reads a date or time as people type it. A fault is a sentence that quotes the text. */
export function readTime(text: string): { time: string } | { fault: string; why: Message } {
  const unread = (why: Message): { fault: string; why: Message } => ({
    fault: `${JSON.stringify(text.slice(0, 60))} ${inWords(why)}.`,
    why,
  });
  const spaced = text.trim().toLowerCase().replaceAll(/\s+/g, " ").replace(WEEKDAY, "");
  let rest = spaced;
  let total = 0;
  for (const read of [readDate, readClock, readZone]) {
    const part = read(rest);
    if ("code" in part) return unread(part);
    total += part.milliseconds;
    rest = part.rest;
  }
  const time = formatTime(total);
  return /^\d/.test(time) ? { time } : unread({ code: "no-such-year" });
}

function readDate(text: string): Part {
  const match = DATES.map((form) => form.exec(text)).find(Boolean);
  if (!match?.groups) return { code: "not-a-date" };
  const { year, first, second } = match.groups;
  let { day, month = "" } = match.groups;
  if (first && second) {
    if (Number(first) !== Number(second) && Math.max(Number(first), Number(second)) <= 12) {
      return { code: "ambiguous-date" };
    }
    [day, month] = Number(first) > 12 ? [first, second] : [second, first];
  }
  const monthIndex = /^\d/.test(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month));
  const date = new Date(0);
  date.setUTCFullYear(Number(year), monthIndex, Number(day));
  if (date.getUTCMonth() !== monthIndex) return { code: "no-such-day" };
  return { milliseconds: date.getTime(), rest: text.slice(match[0].length) };
}

function readClock(text: string): Part {
  const match = CLOCK.exec(text);
  if (!match) {
    return /^(?: ?z| utc)?$/.test(text) ? { milliseconds: 0, rest: "" } : { code: "no-time" };
  }
  const [whole, hours, minutes, seconds = "0", fraction = "", half] = match;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) {
    return { code: "no-such-time" };
  }
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const milliseconds = Number(seconds) * 1000 + Number(fraction.padEnd(3, "0").slice(0, 3));
  return { milliseconds: (hour * 60 + Number(minutes)) * MINUTE + milliseconds, rest: text.slice(whole.length) };
}

function readZone(text: string): Part {
  const [whole, sign, hours = "0", minutes = "0"] = ZONE.exec(text) ?? [];
  if (whole === undefined || Number(hours) > 14 || Number(minutes) > 59) {
    return { code: "no-such-zone" };
  }
  return { milliseconds: (sign === "-" ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * MINUTE, rest: "" };
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTime } from "../../tools/core/time.ts";
import { readTime } from "../../tools/records/time.ts";

test.each([
  "2026-07-26 10:09 +02:00",
  "2026-07-26T03:09:00.000-0500",
  "2026/07/26 08:09",
  "26 July 2026 8:09 am",
  "Jul 26th, 2026 at 08:09 UTC",
  "Sun, 26 Jul 2026 08:09:00 GMT",
  "26.07.2026 08:09",
  "7/26/2026 8:09",
  "20260726T080900Z",
])("%s is one instant", (text) => {
  expect(readTime(text)).toEqual({ time: "2026-07-26T08:09:00Z" });
});

test.each([
  ["01/02/2026", "is ambiguous: the day or the month could come first"],
  ["2024-02-31", "is not a day in the calendar"],
  ["26 Julember 2026", "is not a day in the calendar"],
  ["2026-07-26 25:00", "is not a time on the clock"],
  ["2026-07-26 10:09 CST", "has a zone that is neither UTC nor an offset such as +02:00"],
  ["26/07/26", "is not a date with a day, a month and a four-digit year"],
])("%s %s", (text, fault) => {
  expect(readTime(text)).toEqual({
    fault: `"${text}" ${fault}.`,
    why: expect.objectContaining({ code: expect.any(String) }),
  });
});

test("a canonical time reads as itself", () => {
  fc.assert(
    fc.property(fc.integer({ min: -6e13, max: 2e14 }).map(formatTime), (time) => {
      expect(readTime(time)).toEqual({ time });
    }),
    { seed: 4 },
  );
});

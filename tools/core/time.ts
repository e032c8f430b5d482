export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The one spelling of an instant: UTC, with milliseconds only when there are some. */
export function formatTime(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(".000Z", "Z");
}

export function hoursAfter(time: string, hours: number): string {
  return formatTime(Date.parse(time) + hours * HOUR);
}

export function isBefore(time: string, other: string): boolean {
  return Date.parse(time) < Date.parse(other);
}

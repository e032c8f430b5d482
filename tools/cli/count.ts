import { wrongCall } from "../core/diagnostic.ts";

/** A flag's whole number, if the flag was given. */
export function countOf(flag: string, text: string | undefined, most = 1_000_000, least = 1): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  const mend = `Give a whole number from ${least} to ${most}.`;
  throw wrongCall(`${flag} cannot be "${text}".`, mend);
}

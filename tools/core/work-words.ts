import { identifierInWords, type Work } from "./works.ts";

/** `Lee et al. (2012). A title. Neurobiology of Aging 33, 588-602. 10.1016/…`, as plain text. */
export function workInWords(work: Work): string {
  const parts = [`${namesOf(work)} (${work.year ?? "no date"})`, work.title, placeOf(work), identifierInWords(work)];
  return `${work.retracted ? "RETRACTED. " : ""}${parts.filter(Boolean).join(". ")}`;
}

export function namesOf({ authors: [first, second, third], title }: Work): string {
  if (!first) return title.split(" ").slice(0, 4).join(" ");
  if (third) return `${first.family} et al.`;
  return second ? `${first.family} & ${second.family}` : first.family;
}

export function placeOf({ venue, volume, pages }: Work): string {
  return [[venue, volume].filter(Boolean).join(" "), pages].filter(Boolean).join(", ");
}

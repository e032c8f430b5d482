// Atom, RFC 4287. Links are absolute if the build was told its host, and otherwise relative to the feed.
import { labelOf } from "../core/people.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { shortened } from "../core/wording.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { withSubject } from "../report/news.ts";
import type { Bulletin } from "../report/overview.ts";
import { addressOf, entryAddress } from "./addresses.ts";
import { withTimesInWords } from "./signed-text.ts";

export const FEED_LENGTH = 50;

export interface Feed {
  title: string;
  /** The site's root, with its host if that is known. */
  base: string;
  /** The page that it follows, from the site's root. */
  page: string;
  bulletins: Bulletin[];
}

export function atomOf(state: State, { title, base, page, bulletins }: Feed): string {
  const urn = `urn:gatebook:${encodeURIComponent(keysOf(state).origin)}`;
  const { name } = policyOf(state);
  const entries = bulletins.map(({ entry, news }) => {
    const weightiest = news.reduce((best, each) => (each.weight > best.weight ? each : best));
    return `<entry>
<id>${urn}:entry:${entry.seq}</id>
<title>${xml(shortened(withTimesInWords(withSubject(weightiest)), 160))}</title>
<updated>${entry.at}</updated>
<author><name>${xml(entry.by ? labelOf(entry.by) : name)}</name></author>
<link href="${base}${placeOf(state, entry)}"/>
<content type="text">${xml(withTimesInWords(news.map(withSubject).join("\n")))}</content>
</entry>\n`;
  });
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${urn}:feed:${page}</id>
<title>${xml(title)}</title>
<updated>${bulletins[0]?.entry.at ?? state.at}</updated>
<author><name>${xml(name)}</name></author>
<link href="${base}${page}"/>
<link rel="self" href="${base}${page}feed.xml"/>
${entries.join("")}</feed>\n`;
}

/** The record that an entry filed, or else the decision or the poll that it brought about, or else the entry itself. */
function placeOf(state: State, { id, effects, seq }: LedgerEntry): string {
  const made = effects.flatMap((effect) => {
    if (effect.type === "decision") return effect.id;
    return effect.type === "poll" || effect.type === "count" ? effect.poll : [];
  });
  return addressOf(state, id ?? made[0] ?? "") ?? entryAddress(seq);
}

/** XML has no way to spell most control characters. */
function xml(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, " ").replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

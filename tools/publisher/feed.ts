// Atom, RFC 4287. Links are relative to the feed, since a build does not know its host.
import { labelOf } from "../core/people.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { shortened } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { withSubject } from "../report/news.ts";
import type { Bulletin } from "../report/overview.ts";
import { addressOf, entryAddress } from "./addresses.ts";

export const FEED_LENGTH = 50;

export interface Feed {
  title: string;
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
<title>${xml(shortened(withSubject(weightiest), 160))}</title>
<updated>${entry.at}</updated>
<author><name>${xml(entry.by ? labelOf(entry.by) : name)}</name></author>
<link href="${base}${addressOf(state, entry.id ?? entry.subject) ?? entryAddress(entry.seq)}"/>
<content type="text">${xml(news.map(withSubject).join("\n"))}</content>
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

/** XML has no way to spell most control characters. */
function xml(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, " ").replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

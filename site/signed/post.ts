import type { Element, ElementContent } from "hast";
import { h } from "hastscript";
import { writtenBy } from "#tools/core/entry";
import type { LedgerEntry } from "#tools/ledger/changes";
import type { State } from "#tools/ledger/state";
import { entryAddress } from "#tools/publisher/addresses";
import { gap } from "#tools/publisher/gap";
import { bodyOf, REDACTED_TEXT, signedFields, withheldText } from "#tools/publisher/signed-text";
import { linkBody, typeset } from "#tools/publisher/typeset";
import { changesInThread } from "#tools/report/thread-news";
import { author, field, file, type Links, line, linked } from "./parts.ts";

/** All that a thread's page is drawn from. */
export interface SignedThread {
  /** What follows from the thread's own entries, and from no other. */
  state: State;
  links: Links;
  text(path: string): string | undefined;
  isRedacted(path: string): boolean;
}

/** The level of the heading under which a post's body stands. */
const POST_HEADING = 3;

/** `standing` is what the page says below the post, and so need not be said twice. */
export function post(signed: SignedThread, entry: LedgerEntry, standing?: string): Element {
  const { links, state } = signed;
  const { id = "", kind = "", at, title = "", role, replyTo, ...fields } = signedFields(entry);
  const changes = kind === "ballot" ? [] : changesInThread(state, entry).filter((text) => `${text}.` !== standing);
  const fieldValue = ([name, value]: [string, string]): ElementContent[] =>
    name === "sources" ? sources(links, entry) : value.includes("`") ? line(value) : linked(links, value);
  return h(
    "div",
    { class: `post ${kind}`, id, dataPost: id },
    kind === "thread"
      ? [h("p.kicker", `thread ${id}`), h("h1", line(title))]
      : h("h3", h("span.id", id), " ", h("span.kind", kind), " ", line(title)),
    h(
      "p.byline",
      h("a.when", { href: links.base + entryAddress(entry.seq) }, at),
      entry.by && h("span", author(links, entry.by), role && ` as ${role}`),
      replyTo && h("span", "in reply to ", linked(links, replyTo)),
      gap("span", "the links to the forge", `source ${writtenBy(entry).path}`),
      gap("span", "that a worker was cut off", `cut-off ${id}`),
    ),
    h(
      "dl.fields.inline",
      Object.entries(fields).map((pair) => h("div", field(pair[0], fieldValue(pair)))),
    ),
    body(signed, entry),
    entry.effects.map((effect) =>
      effect.type === "anchor" ? gap("div", "anchors, which Re-run checks", `anchor ${effect.id}`) : null,
    ),
    effects(changes.map((text) => linked(links, text))),
  );
}

export function effects(items: (ElementContent | string)[][]): Element | null {
  const list = items.map((item) => h("li", item));
  return list.length ? h("ul.effects", list) : null;
}

function sources(links: Links, { data }: LedgerEntry): ElementContent[] {
  const cited = (source: string): ElementContent => {
    if (/^https?:\/\//i.test(source)) return h("a", { href: source, rel: "nofollow noreferrer" }, source);
    return links.file(source) ? file(links, source) : { type: "text", value: source };
  };
  const all = ("sources" in data && data.sources) || [];
  return all.flatMap((source): ElementContent[] => [{ type: "text", value: ", " }, cited(source)]).slice(1);
}

function body({ text, isRedacted, links }: SignedThread, entry: LedgerEntry): Element | null {
  const { path } = writtenBy(entry);
  const record = text(path);
  if (record === undefined) return h("p.caution", isRedacted(path) ? REDACTED_TEXT : withheldText(path));
  if (!bodyOf(record).trim()) return null;
  const tree = typeset(bodyOf(record), {
    path,
    scope: entry.id ?? "",
    under: entry.kind === "thread" ? 1 : POST_HEADING,
  });
  linkBody(tree, links);
  return h("div.prose", tree);
}

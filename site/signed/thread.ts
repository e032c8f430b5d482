import type { Element } from "hast";
import { h } from "hastscript";
import { entriesOf } from "#tools/ledger/state";
import { gap } from "#tools/publisher/gap";
import { isPending, type Thread } from "#tools/referee/state";
import { conversationOf, type Exchange } from "#tools/report/conversation";
import { PROGRESS, pollsOf, progressOf, type ThreadSummary } from "#tools/report/thread";
import { changesInThread, stageInWords } from "#tools/report/thread-news";
import { claims } from "./claims.ts";
import { field, label, linked, section, status, time, UNSEARCHED } from "./parts.ts";
import { effects, post, type SignedThread } from "./post.ts";
import { forecast, poll } from "./tables.ts";

/** All of a thread's page between the masthead and the footer. */
export function threadPage(signed: SignedThread, id: string): Element {
  const { state, links } = signed;
  const [thread, [opening]] = [state.threads.get(id), entriesOf(state, id)];
  if (!thread || !opening) throw new Error(`no entry opens ${id}`);
  const { digest, exchanges } = conversationOf(state, thread);
  const polls = pollsOf(state, id).map((each) => poll(signed, each));
  const posts = exchanges.map((each) => exchange(signed, each));
  const challenged = label(Boolean(thread.digest?.challenged) && "challenged");
  const sections = Object.entries({
    Digest: digest && h("section", h("h2#digest", "Digest ", challenged), h("div.paper", post(signed, digest))),
    Claims: claims(signed, id),
    Forecast: thread.forecast && forecast(signed, thread),
    Polls: polls.length ? section("polls", "Polls", polls) : null,
    Posts: section("posts", "Posts", posts.length ? posts : h("p.aside", "Nobody has posted yet.")),
  }).filter(([, content]) => content);
  const contents = sections.map(([name]) => h("a", { href: `#${name.toLowerCase()}` }, name));
  return h(
    "div.article",
    { dataSigned: "" },
    h("header", { dataPagefindMeta: `id:${id}` }, post(signed, opening)),
    h("div.margin", UNSEARCHED, summary(signed, thread), h("nav", { ariaLabel: "On this page" }, contents)),
    h(
      "div.text",
      verifyBox(id, `${links.base}threads/${id}/`),
      sections.map(([, content]) => content),
    ),
  );
}

function summary({ state }: SignedThread, thread: Thread): Element {
  return h(
    "dl.summary",
    { dataPart: "the thread's status" },
    field("status", status(thread.status)),
    field("best claim", progress(progressOf(state, thread))),
    field("posts", h("a", { href: "#posts" }, thread.posts)),
  );
}

export function progress(reached: ThreadSummary["progress"]): Element {
  const steps = PROGRESS.slice(1).map((_, step) => h(step < PROGRESS.indexOf(reached) ? "i.on" : "i"));
  return h(
    "span.progress",
    h("span", { ariaHidden: "true" }, steps),
    reached === "no claim" ? "none standing" : reached,
  );
}

function verifyBox(id: string, folder: string): Element {
  const offer = h(
    "span",
    "The ledger's key has signed every post. ",
    h("a", { href: `${folder}record.json`, download: `${id}.json` }, "Download the signed record"),
    ", or follow the ",
    h("a", { href: `${folder}feed.xml` }, "feed"),
    ".",
  );
  return h("div.verify", UNSEARCHED, h("p", gap("span", null, `button ${id}`), offer), gap("div", null, "outcome"));
}

function exchange(signed: SignedThread, { entry, rulings, matter }: Exchange): Element {
  const { state, links } = signed;
  const standing = matter && `${matter.id} is ${stageInWords(matter)}.`;
  return h(
    "article.record",
    entry.id
      ? post(signed, entry)
      : effects(changesInThread(state, entry).map((text) => [time(entry.at), " ", ...linked(links, text)])),
    matter &&
      h(
        "div.rulings",
        rulings.map((ruling) => post(signed, ruling, standing)),
        h(
          "p.standing",
          linked(links, `${standing} `),
          isPending(matter) ? gap("span", "what a claim or a poll waits for", `matter ${matter.id}`) : null,
        ),
      ),
  );
}

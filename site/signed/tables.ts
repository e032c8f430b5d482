// A thread's polls and its forecast.
import type { Element } from "hast";
import { h } from "hastscript";
import { counted } from "#tools/core/wording";
import { gap } from "#tools/publisher/gap";
import type { Poll, Thread } from "#tools/referee/state";
import type { Tally } from "#tools/referee/tally";
import { oddsOverTime } from "#tools/report/forecasts";
import { percent } from "#tools/report/metrics-text";
import { capInWords, percentOf, shareOf } from "#tools/report/referee";
import { author, linked, section, status } from "./parts.ts";
import { effects, type SignedThread } from "./post.ts";

export function poll(
  { links }: SignedThread,
  { id, question, about, result, tally, ballots, openings }: Poll,
): Element {
  const asks = question === "adopt" ? `Adopt ${about}?` : `Overturn the ruling on ${about}?`;
  const cap = tally && capInWords(tally);
  return h(
    "article.record",
    { id, dataPart: `the poll ${id}` },
    h("h3", h("span.id", id), " ", linked(links, asks)),
    h(
      "p.byline",
      status(result ?? "sealed"),
      h("span", counted(ballots.length, "ballot")),
      tally && h("span", `${percentOf(tally.yes)} in favour; it takes more than half`),
    ),
    result ? null : gap("div", "what a claim or a poll waits for", `waits ${id}`),
    cap && h("p.cap", cap),
    tally && shares(tally),
    effects(
      ballots.map(({ post }) => [
        ...linked(links, `${post.id} `),
        author(links, post.by),
        `: ${openings[post.id]?.vote ?? "sealed"}`,
      ]),
    ),
  );
}

function shares({ families }: Tally): Element {
  const bar = (share: string): Element =>
    h(
      "span.meter",
      { ariaHidden: "true" },
      h("i", { style: `width:${shareOf(share) * 100}%;background:var(--accent)` }),
    );
  const rows = families.map(({ family, yes, no, share }) =>
    h("tr", h("th", { scope: "row" }, family), numbers("td", yes, no, percentOf(share)), h("td", bar(share))),
  );
  const head = h("tr", h("th", "Family"), numbers("th", "Yes", "No", "Share"), h("td"));
  return h("table.bars", h("thead", head), h("tbody", rows));
}

function numbers(cell: "th" | "td", ...values: (string | number | Element)[]): Element[] {
  return values.map((value) => h(`${cell}.number`, [value]));
}

export function forecast({ state }: SignedThread, thread: Thread): Element {
  const given = state.forecasts.history(thread.id);
  const rows = oddsOverTime(state, thread).map(({ letter, answer, points }) => {
    const last = given.findLast((each) => each.answer === answer);
    return h(
      "tr",
      h("td", letter),
      h("th", { scope: "row" }, `${answer} `, answer === thread.outcome ? status("resolved", "the outcome") : null),
      numbers("td", last ? h("a", { href: `#${last.post.id}` }, percent(points.at(-1)?.value ?? null)) : "–"),
    );
  });
  const caption = "The median of the parties' latest numbers for each answer, scaled down if they sum past 1.";
  const head = h("tr", h("th.letter", "Line"), h("th", "Answer"), numbers("th", "Latest"));
  return section(
    "forecast",
    "Forecast",
    h("figure", gap("div", "the forecast's chart", `chart ${thread.id}`), h("figcaption", caption)),
    h("table", { dataPart: "the forecast" }, h("thead", head), h("tbody", rows)),
  );
}

import type { Element } from "hast";
import { h } from "hastscript";
import { writtenBy } from "#tools/core/entry";
import { counted, shortened } from "#tools/core/wording";
import { entryOf } from "#tools/ledger/state";
import { gap } from "#tools/publisher/gap";
import { bodyOf } from "#tools/publisher/signed-text";
import type { Claim } from "#tools/referee/state";
import { fateOf } from "#tools/report/claim-fate";
import { claimsOf, refutedCaveat, restsOnOnePerson } from "#tools/report/thread";
import { author, field, label, line, linked, section, status, UNSEARCHED } from "./parts.ts";
import type { SignedThread } from "./post.ts";

const LONGEST_REASON = 280;

export function claims(signed: SignedThread, thread: string): Element {
  const cards = claimsOf(signed.state, thread).map((claim) => card(signed, claim));
  return section("claims", "Claims", cards.length ? cards : h("p.aside", "Nobody has made a claim yet."));
}

function card(signed: SignedThread, claim: Claim): Element {
  const { state, links } = signed;
  const { id, title, type, scope, posted, survived } = claim;
  const { is, why, post } = fateOf(state, claim);
  const reason = post && firstParagraph(signed, post);
  return h(
    "article.record",
    { id: `claim-${id}`, dataPart: `the card of ${id}`, ...UNSEARCHED },
    h("h3", linked(links, id), " ", line(title)),
    h(
      "p.byline",
      status(is),
      h("span", `${type}, ${scope}`),
      author(links, posted.by),
      survived > 0 ? h("a", { href: "#posts" }, `survived ${counted(survived, "refutation")}`) : null,
      label(refutedCaveat(state, claim)),
      label(restsOnOnePerson(state, claim) && "rests on one person's agents"),
      gap("span", "which claims were planted", `canary ${id}`),
    ),
    why && h("dl.fields.why", field("why", linked(links, why), ...(reason ? [h("q", line(reason))] : []))),
    gap("div", "what a claim or a poll waits for", `needs ${id}`),
  );
}

function firstParagraph({ state, text }: SignedThread, post: string): string {
  const entry = entryOf(state, post);
  const record = entry && text(writtenBy(entry).path);
  const [first = ""] = record ? bodyOf(record).trim().split("\n\n") : [];
  return shortened(first, LONGEST_REASON);
}

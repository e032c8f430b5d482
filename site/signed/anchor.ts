import type { Element } from "hast";
import { h } from "hastscript";
import type { EvaluatedAnchor } from "#tools/core/anchor";
import type { LedgerEntry } from "#tools/ledger/changes";
import { gap } from "#tools/publisher/gap";
import { unbroken } from "#tools/publisher/typeset";
import { type AnchorCard, cardOf, resultIn } from "#tools/report/anchor-card";
import { author, field, file, type Links, line, linked, status, UNSEARCHED } from "./parts.ts";

export interface SignedAnchor {
  evaluated: EvaluatedAnchor;
  /** The entry of the record that brought it. */
  filing: LedgerEntry | undefined;
  links: Links;
  text(path: string): string | undefined;
  /** The page shows it above as well, and that one is the target of links. */
  isAgain: boolean;
  /** It is a result of a design's test, and stands under what that test asks. */
  isResult: boolean;
}

const LONGEST_LISTING = 16_000;

export function anchorCard({ evaluated, filing, links, text, isAgain, isResult }: SignedAnchor): Element {
  const { id, anchor } = evaluated;
  const card = cardOf(evaluated);
  const { untested, fields, code, modules, inputs } = card;
  const result = isResult && filing ? resultIn(filing, evaluated) : undefined;
  const { is, fault } = result ?? { is: card.is, fault: evaluated.fault };
  const by = anchor.kind === "test" && filing?.by ? [" by ", author(links, filing.by)] : [];
  const files = (name: string, paths: string[]): Element[] => field(name, ...paths.map((path) => file(links, path)));
  const folded = (summary: string, content: Element, dataPart: string): Element =>
    h("details", { ...UNSEARCHED, dataPart }, h("summary", summary), content);
  const listing = (path: string): Element | null => {
    const listed = text(path);
    if (!listed || listed.length > LONGEST_LISTING) return null;
    return folded(`Read ${path === code ? "the code" : path}`, h("pre", h("code", listed)), `the text of ${path}`);
  };
  const others = untested.map((fact) => h("li", unbroken(fact)));
  return h(
    fault ? "div.anchor.void" : "div.anchor",
    { id: isAgain ? undefined : id, dataAnchor: id, dataResult: result && "", dataSigned: "" },
    h(
      "p.anchor-head",
      h("span", result ? "Result " : "Anchor ", h("b", id), result ? "" : ` · ${anchor.kind}`, by),
      status(is, is === "fails" ? "does not hold" : is),
      gap("span", "the labels", "labels"),
      gap("span", null, "button"),
    ),
    fault && h("p.fault", linked(links, fault)),
    anchor.kind === "test" && !result
      ? [h("p.says", line(anchor.says)), gap("div", "the test's picture and terms", "test")]
      : null,
    anchor.kind === "missed" ? gap("div", "the test that failed", "missed") : null,
    h(
      "div.anchor-body",
      values(card, anchor.kind === "test" ? "Needs" : "Expected"),
      h(
        "dl.fields",
        fields.flatMap(([name, value]) => field(name, linked(links, value))),
        files("code", code ? [code] : []),
        files("uses", modules),
        files("inputs", inputs),
      ),
    ),
    gap("div", null, "outcome"),
    others.length ? folded("Other facts: computed, not tested", h("ul.effects", others), "a number") : null,
    [...(code ? [code] : []), ...modules].map(listing),
  );
}

function values({ values }: AnchorCard, expectation: string): Element | null {
  const rows = values.map(({ fact, expected, replayed, isControl }) =>
    h(
      "tr",
      { dataFact: fact, dataControl: isControl && "" },
      h("th", { scope: "row" }, fact),
      h("td", unbroken(expected)),
      h("td", unbroken(replayed ?? "–")),
    ),
  );
  const head = h("thead", UNSEARCHED, h("tr", h("th", "Fact"), h("th", expectation), h("th", "Replayed")));
  const table = h("table.values", { dataPart: "a number" }, head, h("tbody", rows));
  return rows.length ? h("div.scroll", { tabIndex: 0 }, table) : null;
}

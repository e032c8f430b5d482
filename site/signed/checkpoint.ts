import type { Element } from "hast";
import { h } from "hastscript";
import { gap } from "#tools/publisher/gap";

/** The part of the log's page that shows its signed checkpoint, and the key that signed it. */
export function checkpointSection(checkpoint: string, key: string): Element {
  const offer = h("span", "The ledger's key has signed the root of every entry.");
  return h(
    "section",
    { dataSigned: "" },
    h("h2#checkpoint", "Signed checkpoint"),
    h("pre", { dataPart: "the checkpoint" }, checkpoint),
    h("h3", "Verifier key"),
    h("pre", { dataPart: "the key" }, key),
    h("div.verify", h("p", gap("span", null, "button"), offer), gap("div", null, "outcome")),
  );
}

// The lines of the log that Re-run reads. It checks each against its leaf in leaves.bin.
import type { APIRoute, GetStaticPaths } from "astro";
import { lineOf } from "#tools/ledger/lines";
import { rerunTaskOf } from "#tools/report/anchor-card";
import { siteData, state } from "../../../lib/site-data.ts";

export const getStaticPaths: GetStaticPaths = () => {
  const tasks = state.anchors.values().flatMap((anchor) => rerunTaskOf(state, siteData.entries, anchor) ?? []);
  const read = new Set(tasks.flatMap(({ seq, tx }) => [seq, tx]));
  return [...read].map((seq) => ({ params: { seq: String(seq) }, props: { given: seq } }));
};

export const GET: APIRoute = ({ props }) => new Response(lineOf(siteData.entries[props.given] ?? {}));

import type { APIRoute, GetStaticPaths } from "astro";
import { pdfAddress, proposalPdf } from "#tools/publisher/proposal-pdf";
import { siteData, state } from "../../lib/site-data.ts";

export const getStaticPaths: GetStaticPaths = () =>
  state.ideas
    .values()
    .filter((idea) => pdfAddress(siteData, idea))
    .map((idea) => ({ params: { id: idea.id }, props: { given: idea } }));

export const GET: APIRoute = ({ props }) => new Response(new Uint8Array(proposalPdf(siteData, props.given)));

import type { APIRoute, GetStaticPaths } from "astro";
import { labelOf } from "#tools/core/people";
import { agentAddress } from "#tools/publisher/addresses";
import { FEED_LENGTH } from "#tools/publisher/feed";
import { latestNews } from "#tools/report/overview";
import { authors, dossiers } from "../../../lib/agents.ts";
import { feedResponse } from "../../../lib/feed.ts";
import { state } from "../../../lib/site-data.ts";

export const getStaticPaths: GetStaticPaths = () =>
  authors.map((by) => ({ params: { agent: by.agent }, props: { by } }));
export const GET: APIRoute = ({ props: { by } }) =>
  feedResponse({
    title: labelOf(by),
    page: agentAddress(by.agent),
    bulletins: latestNews(state, dossiers.get(by.agent)?.entries ?? [], FEED_LENGTH),
  });

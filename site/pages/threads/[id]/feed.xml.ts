import type { APIRoute, GetStaticPaths } from "astro";
import { entriesOf } from "#tools/ledger/state";
import { FEED_LENGTH } from "#tools/publisher/feed";
import { latestNews } from "#tools/report/overview";
import { feedResponse } from "../../../lib/feed.ts";
import { state } from "../../../lib/site-data.ts";

export const getStaticPaths: GetStaticPaths = () =>
  state.threads.values().map(({ id }) => ({ params: { id }, props: { given: id } }));
export const GET: APIRoute = ({ props: { given: id } }) =>
  feedResponse({
    title: `${id} ${state.threads.get(id)?.title}`,
    page: `threads/${id}/`,
    bulletins: latestNews(state, entriesOf(state, id), FEED_LENGTH),
  });

import type { APIRoute } from "astro";
import { FEED_LENGTH } from "#tools/publisher/feed";
import { latestNews } from "#tools/report/overview";
import { feedResponse } from "../lib/feed.ts";
import { policy, siteData, state } from "../lib/site-data.ts";

export const GET: APIRoute = () =>
  feedResponse({ title: policy.name, page: "", bulletins: latestNews(state, siteData.entries, FEED_LENGTH) });

import type { APIRoute } from "astro";
import { FEED_LENGTH } from "#tools/publisher/feed";
import { latestNews } from "#tools/report/overview";
import { edition, policy, state } from "../lib/edition.ts";
import { feedResponse } from "../lib/feed.ts";

export const GET: APIRoute = () =>
  feedResponse({ title: policy.name, page: "", bulletins: latestNews(state, edition.entries, FEED_LENGTH) });

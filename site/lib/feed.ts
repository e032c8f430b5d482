import { request } from "#tools/publisher/current-build";
import { atomOf, type Feed } from "#tools/publisher/feed";
import { base, state } from "./site-data.ts";

export function feedResponse(feed: Omit<Feed, "base">): Response {
  return new Response(atomOf(state, { ...feed, base: request.host + base }));
}

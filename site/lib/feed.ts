import { atomOf, type Feed } from "#tools/publisher/feed";
import { base, state } from "./edition.ts";

export function feedResponse(feed: Omit<Feed, "base">): Response {
  return new Response(atomOf(state, { ...feed, base }));
}

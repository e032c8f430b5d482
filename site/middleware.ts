import { defineMiddleware } from "astro:middleware";
import { print } from "#tools/publisher/printing";
import { base } from "./lib/edition.ts";

/**
 * Astro writes no file for a response without a body, and the last build's stays. How it works has no props to say that
 * it can be kept, and its diagrams are slow to draw.
 */
export const onRequest = defineMiddleware(async ({ url, props }, next) => {
  const file = url.pathname.slice(base.length).replace(/(?<=^|\/)$/, "index.html");
  const bytes = await print(file, file === "how/index.html" ? "its policy" : props.given, next);
  return new Response(bytes && new Uint8Array(bytes));
});

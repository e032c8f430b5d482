import { defineMiddleware } from "astro:middleware";
import { print } from "#tools/publisher/printing";
import { base } from "./lib/edition.ts";

/** Astro writes no file for a response without a body, and the last build's stays. */
export const onRequest = defineMiddleware(async ({ url, props }, next) => {
  const file = url.pathname.slice(base.length).replace(/(?<=^|\/)$/, "index.html");
  const bytes = await print(file, props.given, next);
  return new Response(bytes && new Uint8Array(bytes));
});

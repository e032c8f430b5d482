// The log's leaf hashes, 32 bytes each. From these a browser works out whether an older checkpoint is still its start.
import type { APIRoute } from "astro";
import { canonicalJson } from "#tools/log/canonical-json";
import { leafHash } from "#tools/log/merkle";
import { edition } from "../../lib/edition.ts";

export const GET: APIRoute = () =>
  new Response(Buffer.concat(edition.entries.map((entry) => leafHash(canonicalJson(entry)))));

// The log's leaf hashes, 32 bytes each. From these a browser works out whether an older checkpoint is still its start.
import type { APIRoute } from "astro";
import { siteData } from "../../lib/site-data.ts";

export const GET: APIRoute = () => new Response(Buffer.concat(siteData.leaves));

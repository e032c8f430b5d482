// The checkpoint, with the entries that name the ledger's keys: all that a browser needs to check its signature.
import type { APIRoute } from "astro";
import { signedTreeOf } from "#tools/store/thread-record";
import { siteData } from "../../lib/site-data.ts";

export const GET: APIRoute = () => Response.json(signedTreeOf(siteData.ledger, siteData.prove));

import type { APIRoute } from "astro";
import { statusOf } from "#tools/report/status";
import { now, siteData, state } from "../lib/site-data.ts";

export const GET: APIRoute = () => Response.json(statusOf(state, now, siteData.run));

import type { APIRoute } from "astro";
import { statusOf } from "#tools/report/status";
import { now, state } from "../lib/edition.ts";

export const GET: APIRoute = () => Response.json(statusOf(state, now));

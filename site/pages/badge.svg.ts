import type { APIRoute } from "astro";
import { proposalReady } from "#tools/report/metrics";
import { state } from "../lib/site-data.ts";

const count = proposalReady(state);
const [left, right] = [98, 14 + 7 * String(count).length];

export const GET: APIRoute = () =>
  new Response(`<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="proposal-ready: ${count}">
<path d="M0 0h${left}v20H0z" fill="#3d3b36"/><path d="M${left} 0h${right}v20h-${right}z" fill="${count ? "#1c6b4a" : "#6b675e"}"/>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">
<text x="${left / 2}" y="14">proposal-ready</text><text x="${left + right / 2}" y="14">${count}</text></g></svg>\n`);

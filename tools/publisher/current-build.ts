// The one build that this process makes. The renderer and the site's pages both import it.
import type { RenderRequest } from "./build.ts";
import { SiteData } from "./site-data.ts";

export const request: RenderRequest = JSON.parse(process.env.GATEBOOK_SITE ?? "{}");
export const siteData = new SiteData(request.root);

// The one build that this process makes. The press and the site's pages both import it.
import type { Order } from "./build.ts";
import { Edition } from "./edition.ts";

export const order: Order = JSON.parse(process.env.GATEBOOK_SITE ?? "{}");
export const edition = new Edition(order.root);

// The dashboard on its owner's machine, where its buttons act. An act must come from the dashboard's own origin, with
// the token that was printed: the first stops other pages in the browser, and the second other users of the machine.

import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { GatebookError, type Problem } from "../core/diagnostic.ts";
import { sha256Hex } from "../log/digest.ts";
import { type ServedSite, type ServeOptions, serveSite } from "../publisher/serve.ts";
import { OWNER_ACTS } from "../report/owner-acts.ts";
import { repositoryOf } from "../store/branch.ts";
import { openLedger } from "../store/open.ts";
import { landAct } from "./act.ts";
import { hostsNeeds } from "./today.ts";

export interface OwnersSite extends ServedSite {
  /** The token is in its fragment, which a browser sends to no server. */
  ownerUrl: string;
}

const MOST_BYTES = 20_000;
const ACT = z.object({ act: z.enum(OWNER_ACTS), id: z.string().optional(), words: z.string() });

export async function serveToOwner(options: ServeOptions & { as?: string }): Promise<OwnersSite> {
  const { dir, as } = options;
  const token = randomBytes(24).toString("base64url");
  const site = await serveSite(options, {
    needs() {
      const { root, state } = openLedger(dir);
      return hostsNeeds(repositoryOf(root), state);
    },
    async post(request: IncomingMessage, response: ServerResponse) {
      const [status, body] = await answer(request, token, dir, as);
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    },
  });
  return { ...site, ownerUrl: `${site.url}#token=${token}` };
}

async function answer(
  request: IncomingMessage,
  token: string,
  dir: string,
  as?: string,
): Promise<[status: number, body: object]> {
  const { origin, host, authorization = "", "content-length": length } = request.headers;
  const digest = (text: string): Buffer => Buffer.from(sha256Hex(text));
  if (origin !== `http://${host}` || !timingSafeEqual(digest(authorization), digest(`Bearer ${token}`)))
    return refused(403, "this page may not act", "Open the link that `gatebook serve` printed when it last started.");
  if (!(Number(length) <= MOST_BYTES)) return refused(413, "the text is too long", "Shorten it.");
  const { data } = ACT.safeParse(await json(request).catch(() => undefined));
  if (!data || request.url !== "/act") return refused(400, "that is not an act", "Load the page again.");
  try {
    const result = await landAct(dir, data, data.words, as);
    return [result.result === "landed" ? 200 : 422, result];
  } catch (error) {
    if (error instanceof GatebookError) return [422, { diagnostics: [error.problem] }];
    return refused(500, (error as Error).message, "Try the command in a terminal.");
  }
}

function refused(status: number, message: string, mend: string): [number, { diagnostics: Problem[] }] {
  return [status, { diagnostics: [{ rule: "not-acted", message, mend }] }];
}

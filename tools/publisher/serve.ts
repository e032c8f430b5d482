import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { wrongCall } from "../core/diagnostic.ts";
import { findRepository } from "../git/git.ts";
import type { Need } from "../report/queue.ts";
import { CHECKPOINT } from "../store/log-files.ts";
import { filesOnDisk, findRoot } from "../store/open.ts";
import { lastSeenRun } from "../store/run-ref.ts";
import { NOT_FOUND_PAGE } from "./addresses.ts";
import { buildSite } from "./build.ts";
import { requireSitePackages } from "./packages.ts";

export interface ServeOptions {
  dir: string;
  /** By default 4321, or a free one if that is taken. 0 asks for a free one. */
  port?: number;
  /** Told of each rebuild. After one that failed, the last good site is still served. */
  onRebuild?(failure?: Error): void;
  /** Told once of each record that is shown as plain text. */
  onWarning?(warning: string): void;
}

/** What lets the pages' buttons act. */
export interface OwnersPart {
  /** Asked before each build, for what only this machine knows to need an owner. */
  needs(): Need[];
  /** Answers every POST. */
  post: RequestListener;
}

export interface ServedSite {
  url: string;
  close(): Promise<void>;
}

const HOST = "127.0.0.1";
const USUAL_PORT = 4321;
const LOOK_EVERY_MS = 1000;
/** Any other host name may be DNS rebinding: a web page that tries to read a private ledger from this machine. */
const LOCAL_NAME = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Builds the dashboard, serves it to this machine alone, and builds it again whenever the ledger changes. */
export async function serveSite(
  { dir, port, onRebuild, onWarning }: ServeOptions,
  owner?: OwnersPart,
): Promise<ServedSite> {
  const root = findRoot(dir);
  requireSitePackages();
  const out = mkdtempSync(join(tmpdir(), "gatebook-serve-"));
  const server = await serverOf(out, owner?.post);
  const stop = new AbortController();
  const url = (): string => `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  let told: string[] = [];
  const build = async (): Promise<void> => {
    const served = { needs: owner?.needs() ?? [], acts: !!owner };
    const { warnings } = await buildSite({ dir: root, out, base: url(), signal: stop.signal }, served);
    for (const warning of warnings) if (!told.includes(warning)) onWarning?.(warning);
    told = warnings;
  };
  let following: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    stop.abort();
    server.close().closeAllConnections();
    await following;
    rmSync(out, { recursive: true, force: true });
  };
  try {
    const changed = watch(root);
    // Before the first build, since feeds name the port.
    await listen(server, port);
    await build();
    following = follow(changed, build, stop.signal, onRebuild);
    return { url: url(), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function serverOf(folder: string, post?: RequestListener): Promise<Server> {
  const { default: sirv } = await import("sirv");
  const files = sirv(folder, {
    dev: true,
    onNoMatch(_, response) {
      const page = join(folder, NOT_FOUND_PAGE);
      if (existsSync(page)) response.writeHead(404, { "content-type": "text/html" }).end(readFileSync(page));
      else response.writeHead(503, { refresh: "2" }).end("The dashboard is being built.");
    },
  });
  return createServer((request, response) => {
    // In another page's frame, the owner could be tricked into pressing a button.
    response.setHeader("content-security-policy", "frame-ancestors 'none'");
    if (LOCAL_NAME.test(request.headers.host ?? ""))
      (post && request.method === "POST" ? post : files)(request, response);
    else response.writeHead(403).end(`Open this dashboard as ${HOST} or localhost.`);
  });
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, HOST), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    if (port !== undefined) throw wrongCall(`Port ${port} is taken.`, "Give another --port, or none for a free one.");
    await listen(server, 0);
  }
}

/** Gives a test of whether the checkpoint or the leases have changed since it was last asked. */
function watch(root: string): () => boolean {
  const repository = findRepository(root);
  const look = (): string =>
    `${filesOnDisk(root)([CHECKPOINT])}${JSON.stringify(repository && lastSeenRun(repository))}`;
  let seen = look();
  return () => {
    const before = seen;
    seen = look();
    return seen !== before;
  };
}

async function follow(
  changed: () => boolean,
  build: () => Promise<unknown>,
  signal: AbortSignal,
  tell: ServeOptions["onRebuild"],
): Promise<void> {
  while (!signal.aborted) {
    try {
      await sleep(LOOK_EVERY_MS, undefined, { signal });
      if (!changed()) continue;
      await build();
      tell?.();
    } catch (error) {
      if (!signal.aborted) tell?.(error as Error);
    }
  }
}

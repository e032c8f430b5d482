import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { announce, type Step } from "../progress/steps.ts";
import type { Need } from "../report/queue.ts";
import { now } from "../store/clock.ts";
import { findRoot } from "../store/open.ts";
import { checkOutput, DRAFT, deliver } from "./output.ts";
import { requireSitePackages } from "./packages.ts";

export interface SiteOptions {
  /** Any folder of the ledger's repository. */
  dir: string;
  /** A new or empty folder, or one that holds an earlier build. */
  out: string;
  /** The path under which the site is served, such as `/lab/`. With its host too, feeds have absolute links. */
  base?: string;
  /** Stops the build, and leaves `out` as it was. */
  signal?: AbortSignal;
}

export interface BuiltSite {
  out: string;
  base: string;
  pages: number;
  /** The files that differed from those already in `out`. */
  written: number;
  /** Each names a record that is shown as plain text. */
  warnings: string[];
}

/** A build for `serve`, whose pages follow the ledger. */
export interface Served {
  /** What needs an owner that the ledger does not show. */
  needs: Need[];
  /** Whether the server takes an owner's acts. */
  acts: boolean;
}

/** What the renderer is asked for. `host` is empty if it is not known. */
export type RenderRequest = Record<"root" | "out" | "host" | "base", string> & { served?: Served };
/** `files` lists the whole site, of which the draft holds only what differs. */
type Rendered = { files: string[]; warnings: string[] };
export type RendererMessage = { step: Step } | { problem: GatebookError["problem"] } | Rendered;

const RENDERER = fileURLToPath(new URL("../../dist/publisher/renderer.js", import.meta.url));

/** Builds the dashboard. It writes only to `out`, so the package may be read-only. */
export async function buildSite({ dir, out, base = "/", signal }: SiteOptions, served?: Served): Promise<BuiltSite> {
  const address = /^https?:\/\/[\w.:[\]-]+(\/|$)/i.test(base) && URL.canParse(base) ? new URL(base) : undefined;
  const site = { out: resolve(out), base: basePath(address?.pathname ?? base) };
  const root = findRoot(dir);
  checkOutput(site.out, root);
  requireSitePackages();
  const [draft, newFolder] = [join(site.out, DRAFT), mkdirSync(site.out, { recursive: true })];
  try {
    announce("Building the dashboard");
    // A build that was killed may have left one.
    discard(draft);
    const { files, warnings } = await render({ ...site, host: address?.origin ?? "", root, served }, signal);
    const written = deliver(site.out, new Set(files));
    return { ...site, pages: files.filter((file) => file.endsWith("index.html")).length, written, warnings };
  } catch (error) {
    if (newFolder) discard(newFolder);
    throw error;
  } finally {
    discard(draft);
  }
}

function discard(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** `lab`, `/lab` and `/lab/` are all `/lab/`. */
export function basePath(typed: string): string {
  const parts = typed.split("/").filter((part) => part && part !== ".");
  if (parts.every((part) => /^[\w.~@+-]+$/.test(part) && part !== "..")) return ["", ...parts, ""].join("/");
  throw wrongCall(
    `--base cannot be "${typed}".`,
    "Give the site's address, such as https://example.org/lab/, or only its path.",
  );
}

/** In a process of its own, since the templates read their ledger as they load, and could not be loaded afresh. */
async function render(request: RenderRequest, signal?: AbortSignal): Promise<Rendered> {
  const child = fork(RENDERER, {
    env: { ...process.env, GATEBOOK_SITE: JSON.stringify(request), GATEBOOK_NOW: now() },
    // Typesetting makes much short-lived garbage, and a larger young generation halves the time spent collecting it.
    // Left to itself, V8 would also let the rest of the heap grow to several times what a large ledger needs, and
    // would look for garbage again and again while it reads a small one.
    execArgv: ["--max-semi-space-size=64", "--heap-growing-percent=20", "--initial-old-space-size=256"],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    signal,
  });
  const [messages, stderr]: [RendererMessage[], Buffer[]] = [[], []];
  child.on("message", (message: RendererMessage) =>
    "step" in message ? announce(message.step.doing, message.step.count) : messages.push(message),
  );
  child.stderr?.on("data", (chunk) => stderr.push(chunk));
  // A stop is reported at once, while the child could still be writing to the draft.
  const closed = new Promise((done) => child.on("close", done));
  await once(child, "close").finally(() => closed);
  const [message] = messages;
  if (message && "files" in message) return message;
  if (message && "problem" in message) throw new GatebookError(message.problem);
  throw new Error(`The dashboard could not be built: ${Buffer.concat(stderr)}`);
}

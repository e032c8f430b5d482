import { fork } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { announce, type Step } from "../progress/steps.ts";
import type { Need } from "../report/queue.ts";
import { now } from "../store/clock.ts";
import { findRoot } from "../store/open.ts";
import { CACHE_FILE, checkOutput, deliver, digestOfFolder, mirror } from "./output.ts";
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

/** What the renderer is asked for. `code` is the digest of the package that asks. `host` is empty if it is not known. */
export type RenderRequest = Record<"root" | "out" | "host" | "base" | "code", string> & { served?: Served };
/** `kept` lists the files in `out` that the renderer had no need to make again. */
type Rendered = { kept: string[]; warnings: string[] };
export type RendererMessage = { step: Step } | { problem: GatebookError["problem"] } | Rendered;

const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));

/** Builds the dashboard. It writes only to `out` and to a temporary folder, so the package may be read-only. */
export async function buildSite({ dir, out, base = "/", signal }: SiteOptions, served?: Served): Promise<BuiltSite> {
  const address = /^https?:\/\/[\w.:[\]-]+(\/|$)/i.test(base) && URL.canParse(base) ? new URL(base) : undefined;
  const site = { out: resolve(out), base: basePath(address?.pathname ?? base) };
  const root = findRoot(dir);
  checkOutput(site.out, root);
  requireSitePackages();
  const buildFolder = mkdtempSync(join(tmpdir(), "gatebook-site-"));
  try {
    announce("Building the dashboard");
    const code = digestOfFolder(DIST);
    const { kept, warnings } = await render(
      buildFolder,
      { ...site, host: address?.origin ?? "", root, code, served },
      signal,
    );
    mirror(join(DIST, "browser"), join(buildFolder, "out/assets"));
    const delivered = deliver(join(buildFolder, "out"), site.out, kept);
    copyFileSync(join(buildFolder, CACHE_FILE), join(site.out, CACHE_FILE));
    return { ...site, ...delivered, warnings };
  } finally {
    rmSync(buildFolder, { recursive: true, force: true, maxRetries: 3 });
  }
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
async function render(buildFolder: string, request: RenderRequest, signal?: AbortSignal): Promise<Rendered> {
  const child = fork(join(DIST, "publisher/renderer.js"), {
    cwd: buildFolder,
    env: { ...process.env, GATEBOOK_SITE: JSON.stringify(request), GATEBOOK_NOW: now() },
    // Typesetting makes much short-lived garbage, and a larger young generation halves the time spent collecting it.
    // Left to itself, V8 would also let the rest of the heap grow to several times what a large ledger needs.
    execArgv: ["--max-semi-space-size=64", "--heap-growing-percent=20"],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    signal,
  });
  const [messages, stderr]: [RendererMessage[], Buffer[]] = [[], []];
  child.on("message", (message: RendererMessage) =>
    "step" in message ? announce(message.step.doing, message.step.count) : messages.push(message),
  );
  child.stderr?.on("data", (chunk) => stderr.push(chunk));
  await once(child, "close");
  const [message] = messages;
  if (message && "kept" in message) return message;
  if (message && "problem" in message) throw new GatebookError(message.problem);
  throw new Error(`The dashboard could not be built: ${Buffer.concat(stderr)}`);
}

import { fork } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { now } from "../reducer/clock.ts";
import { findRoot } from "../reducer/open.ts";
import { checkOutput, deliver, digestOfFolder, mirror } from "./output.ts";
import { MEMO } from "./reprint.ts";

export interface SiteOptions {
  /** Any folder of the ledger's repository. */
  dir: string;
  /** A new or empty folder, or one that holds an earlier build. */
  out: string;
  /** The path under which the site is served, such as `/lab/`. */
  base?: string;
  /** Stops the build, and leaves `out` as it was. */
  signal?: AbortSignal;
  /** Told what a long build is doing, about once a second. */
  onProgress?(text: string): void;
}

export interface BuiltSite {
  out: string;
  base: string;
  pages: number;
  /** The files that differed from those already in `out`. */
  written: number;
}

/** What the press is asked for. `code` is the digest of the package that asks. */
export type Order = Record<"root" | "out" | "base" | "code", string>;
/** What it answers: `kept` lists the files in `out` that it had no need to make again. */
export type Word = { progress: string } | { problem: GatebookError["problem"] } | { kept: string[] };

const PACKAGE = fileURLToPath(new URL("../../", import.meta.url));

/** Builds the dashboard. It writes only to `out` and to a temporary folder, so the package may be read-only. */
export async function buildSite({ dir, out, base = "/", ...options }: SiteOptions): Promise<BuiltSite> {
  const site = { out: resolve(out), base: basePath(base) };
  const root = findRoot(dir);
  checkOutput(site.out, root);
  const workshop = realpathSync(mkdtempSync(join(tmpdir(), "gatebook-site-")));
  try {
    furnish(workshop);
    const code = ["site", "dist"].map((folder) => digestOfFolder(join(PACKAGE, folder))).join();
    const kept = await press(workshop, { ...site, root, code }, options);
    mirror(join(PACKAGE, "dist/browser"), join(workshop, "out/assets"));
    const delivered = deliver(join(workshop, "out"), site.out, kept);
    copyFileSync(join(workshop, MEMO), join(site.out, MEMO));
    return { ...site, ...delivered };
  } finally {
    rmSync(workshop, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** `lab`, `/lab` and `/lab/` are all `/lab/`. */
export function basePath(typed: string): string {
  const parts = typed.split("/").filter((part) => part && part !== ".");
  if (parts.every((part) => /^[\w.~@+-]+$/.test(part) && part !== "..")) return ["", ...parts, ""].join("/");
  throw wrongCall(`--base cannot be "${typed}".`, "Give only the path of the site's address, such as /lab/.");
}

/** Astro writes into its root, and imports what it has compiled from there. So it gets a root of its own. */
function furnish(workshop: string): void {
  const astro = dirname(createRequire(import.meta.url).resolve("astro/package.json"));
  symlinkSync(dirname(astro), join(workshop, "node_modules"), "junction");
  mirror(join(PACKAGE, "site"), join(workshop, "site"));
}

/** In a process of its own: Astro changes the environment, and its modules could not be loaded afresh for a rebuild. */
async function press(
  workshop: string,
  order: Order,
  { signal, onProgress }: Pick<SiteOptions, "signal" | "onProgress">,
): Promise<string[]> {
  const settings = { GATEBOOK_SITE: JSON.stringify(order), GATEBOOK_SITE_BASE: order.base, GATEBOOK_NOW: now() };
  const child = fork(join(PACKAGE, "dist/publisher/press.js"), {
    cwd: workshop,
    env: { ...process.env, ...settings, NODE_ENV: "production", ASTRO_TELEMETRY_DISABLED: "1" },
    // Typesetting makes much short-lived garbage, and a larger nursery halves the time spent collecting it.
    execArgv: ["--max-semi-space-size=64"],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    signal,
  });
  const [words, complaints]: [Word[], Buffer[]] = [[], []];
  child.on("message", (word: Word) => ("progress" in word ? onProgress?.(word.progress) : words.push(word)));
  child.stderr?.on("data", (chunk) => complaints.push(chunk));
  await once(child, "close");
  const [word] = words;
  if (word && "kept" in word) return word.kept;
  if (word && "problem" in word) throw new GatebookError(word.problem);
  throw new Error(`The dashboard could not be built: ${Buffer.concat(complaints)}`);
}

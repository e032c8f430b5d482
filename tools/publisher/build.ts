import { execFile } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { wrongCall } from "../core/diagnostic.ts";
import { now } from "../reducer/clock.ts";
import { openLedger } from "../reducer/open.ts";
import { checkOutput, deliver, mirror } from "./output.ts";

export interface SiteOptions {
  /** Any folder of the ledger's repository. */
  dir: string;
  /** A new or empty folder, or one that holds an earlier build. */
  out: string;
  /** The path under which the site is served, such as `/lab/`. */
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
}

const PACKAGE = fileURLToPath(new URL("../../", import.meta.url));

/** Builds the dashboard. It writes only to `out` and to a temporary folder, so the package may be read-only. */
export async function buildSite({ dir, out, base = "/", signal }: SiteOptions): Promise<BuiltSite> {
  const site = { out: resolve(out), base: basePath(base) };
  const { root } = openLedger(dir);
  checkOutput(site.out, root);
  const workshop = realpathSync(mkdtempSync(join(tmpdir(), "gatebook-site-")));
  try {
    furnish(workshop);
    await press(workshop, { GATEBOOK_SITE_LEDGER: root, GATEBOOK_SITE_BASE: site.base, GATEBOOK_NOW: now() }, signal);
    mirror(join(PACKAGE, "dist/browser"), join(workshop, "out/scripts"));
    return { ...site, ...deliver(join(workshop, "out"), site.out) };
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
async function press(workshop: string, settings: Record<string, string>, signal?: AbortSignal): Promise<void> {
  const env = { ...process.env, ...settings, NODE_ENV: "production", ASTRO_TELEMETRY_DISABLED: "1" };
  const options = { cwd: workshop, env, signal, maxBuffer: 2 ** 26 };
  await promisify(execFile)(process.execPath, [join(PACKAGE, "dist/publisher/press.js")], options);
}

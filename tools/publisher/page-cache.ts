// What a build can keep of the last one. A part of the site is kept if the log has only grown, no row of the state that
// it read has been written since, all else that it was given is the same, and nothing has touched its files.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { policyOf, rulesOf } from "../core/state.ts";
import type { RenderRequest } from "./build.ts";
import { CACHE_FILE, DRAFT, filesIn } from "./output.ts";
import type { SiteData } from "./site-data.ts";
import { rowsChangedSince } from "./watched-state.ts";

/** A page, or one of the search indexes. */
export interface Part {
  files: string[];
  /** The digest of all that it rests on besides `reads`. Missing for what is made again in every build. */
  given?: string;
  /** The rows of the state that it read, one to a line. */
  reads?: string;
  /** For a page that is searched, the digest of its bytes. */
  searched?: string;
  /** Of the records on the page that are shown as plain text. */
  warnings?: string[];
}

interface Saved {
  size: number;
  /** The digest of what every part rests on. */
  ground: string;
  parts: Record<string, Part>;
}

const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));

export class PageCache {
  /** Those of this build. */
  readonly parts = new Map<string, Part>();
  readonly #last: Saved["parts"] = {};
  readonly #changed = new Set<string>();
  readonly #savedAt: number;
  readonly #code = createHash("sha256");

  constructor(
    private readonly siteData: SiteData,
    private readonly request: RenderRequest,
  ) {
    for (const file of filesIn(DIST)) if (!file.endsWith(".d.ts")) this.#code.update(readFileSync(join(DIST, file)));
    this.#savedAt = this.#touchedAt(CACHE_FILE);
    const last = savedIn(request.out);
    if (!last || last.ground !== this.#ground(last.size)) return;
    this.#last = last.parts;
    this.#changed = rowsChangedSince(siteData.ledger.state, siteData.entries, last.size);
  }

  /** Keeps the last build's part of this name if it would come out the same, and says whether it did. */
  keeps(name: string, given: string): boolean {
    const part = this.#last[name];
    if (part?.given !== given || part.reads?.split("\n").some((row) => this.#changed.has(row))) return false;
    if (part.files.some((file) => this.#touchedAt(file) > this.#savedAt)) return false;
    this.parts.set(name, part);
    return true;
  }

  save(): void {
    const { size } = this.siteData.state;
    const saved: Saved = { size, ground: this.#ground(size), parts: Object.fromEntries(this.parts) };
    mkdirSync(join(this.request.out, DRAFT), { recursive: true });
    writeFileSync(join(this.request.out, DRAFT, CACHE_FILE), JSON.stringify(saved));
  }

  /** Gatebook's own code, the address, the forge, the rules, the policy, and the first `size` entries of the log. */
  #ground(size: number): string {
    const [{ forge, state, leaves }, { host, base }] = [this.siteData, this.request];
    const settings = JSON.stringify([host, base, forge, rulesOf(state).number, policyOf(state)]);
    return this.#code
      .copy()
      .update(settings)
      .update(Buffer.concat(leaves.slice(0, size)))
      .digest("hex");
  }

  /** Unlike the time at which a file was written, this one cannot be set back. */
  #touchedAt(file: string): number {
    return statSync(join(this.request.out, file), { throwIfNoEntry: false })?.ctimeMs ?? Number.POSITIVE_INFINITY;
  }
}

/** A missing or damaged cache counts as none, so every page is rendered again. */
function savedIn(out: string): Saved | undefined {
  try {
    return JSON.parse(readFileSync(join(out, CACHE_FILE), "utf8"));
  } catch {
    return undefined;
  }
}

// What a build can keep of the last one. A part of the site is kept if the log has only grown, no row of the state that
// it read has been written since, all else that it was given is the same, and its files are as they were left.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { policyOf, rulesOf } from "../core/state.ts";
import { digestOf, sha256Hex } from "../log/digest.ts";
import type { RenderRequest } from "./build.ts";
import { CACHE_FILE } from "./output.ts";
import type { SiteData } from "./site-data.ts";
import type { SitePage } from "./templates.ts";
import { plainTextWarningsIn } from "./typeset.ts";
import { rowsChangedSince } from "./watched-state.ts";

/** A page, or a part of the search index. */
export interface Part {
  /** The digest of each of its files. */
  files: Record<string, string>;
  /** The digest of all that it rests on besides `reads`. Null for what is made again in every build. */
  given: string | null;
  /** The rows of the state that it read. */
  reads: string[];
  searched: boolean;
  /** Of the records on the page that are shown as plain text. */
  warnings?: string[];
}

interface SavedCache {
  /** What every part rests on: Gatebook's own code, the address, the forge, the rules and the policy. */
  sharedInputs: string;
  size: number;
  log: string;
  parts: Record<string, Part>;
}

export class PageCache {
  readonly parts = new Map<string, Part>();
  /** The files that stay where they are, in `out`. */
  readonly kept = new Set<string>();
  readonly #last: SavedCache["parts"] = {};
  readonly #changed = new Set<string>();
  readonly #out: string;
  readonly #sharedInputs: string;

  /** New files go to `built`. */
  constructor(
    private readonly siteData: SiteData,
    { out, code, host, base }: RenderRequest,
    private readonly built: string,
  ) {
    this.#out = out;
    const { forge = null, state } = siteData;
    this.#sharedInputs = digestOf([code, host + base, forge, rulesOf(state).number, policyOf(state)]);
    const last = savedIn(out);
    if (last?.sharedInputs !== this.#sharedInputs || last.log !== this.#logDigest(last.size)) return;
    this.#last = last.parts;
    this.#changed = rowsChangedSince(siteData.ledger.state, siteData.entries, last.size);
  }

  /** Renders a page and records what it read, unless the last build's page can be kept. */
  async renderPage({ file, given, render }: SitePage): Promise<void> {
    const digest = given === undefined ? null : sha256Hex(JSON.stringify(given));
    if (digest && this.keeps(file, digest)) return;
    const [bytes, reads] = digest ? await this.siteData.watched.readsOf(render) : [await render(), []];
    this.parts.set(file, {
      files: Object.fromEntries([this.write(file, bytes)]),
      given: digest,
      reads,
      searched: file.endsWith(".html") && bytes.includes('<main id="main" data-pagefind-body'),
      warnings: file.endsWith(".html") ? plainTextWarningsIn(bytes) : [],
    });
  }

  write(file: string, content: Uint8Array | string): [file: string, digest: string] {
    mkdirSync(dirname(join(this.built, file)), { recursive: true });
    writeFileSync(join(this.built, file), content);
    return [file, sha256Hex(content)];
  }

  /** A file of this build, whether kept or new. */
  read(file: string): string {
    return readFileSync(join(this.kept.has(file) ? this.#out : this.built, file), "utf8");
  }

  /** Keeps the last build's part of this name if it would come out the same, and says whether it did. */
  keeps(name: string, given: string): boolean {
    const part = this.#last[name];
    if (part?.given !== given || part.reads.some((row) => this.#changed.has(row))) return false;
    const intact = ([file, digest]: [string, string]): boolean =>
      existsSync(join(this.#out, file)) && sha256Hex(readFileSync(join(this.#out, file))) === digest;
    if (!Object.entries(part.files).every(intact)) return false;
    this.parts.set(name, part);
    for (const file of Object.keys(part.files)) this.kept.add(file);
    return true;
  }

  save(folder: string): void {
    const { size } = this.siteData.state;
    const saved: SavedCache = {
      sharedInputs: this.#sharedInputs,
      size,
      log: this.#logDigest(size),
      parts: Object.fromEntries(this.parts),
    };
    writeFileSync(join(folder, CACHE_FILE), JSON.stringify(saved));
  }

  #logDigest(size: number): string {
    return sha256Hex(Buffer.concat(this.siteData.leaves.slice(0, size)));
  }
}

/** A missing or damaged cache counts as none, so every page is rendered again. */
function savedIn(out: string): SavedCache | undefined {
  try {
    return JSON.parse(readFileSync(join(out, CACHE_FILE), "utf8"));
  } catch {
    return undefined;
  }
}

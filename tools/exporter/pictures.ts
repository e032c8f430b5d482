// The files that an export's pictures become, beside it or in pandoc's folder.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Idea } from "../conveyor/state.ts";
import { figureNamed } from "../records/markdown/numbering.ts";
import { drawingAt } from "../report/figures.ts";
import type { Ledger } from "../store/open.ts";
import { svgAsPdf } from "./typst/svg-as-pdf.ts";

/** A draft lies in `ideas/<id>/`, and may name a picture from there or from `ledger/`. */
export function picturePath(target: string): string {
  return target
    .replace(/^(\.\.\/\.\.\/|\/?ledger\/|\.\/)/, "")
    .replace(/(%[0-9a-f]{2})+/gi, (code) => Buffer.from(code.replaceAll("%", ""), "hex").toString());
}

export class Pictures {
  readonly #files = new Map<string, string | Uint8Array>();

  constructor(
    readonly ledger: Ledger,
    readonly idea: Idea,
    /** What a replayed figure becomes. TeX reads no SVG. */
    readonly drawnAs: "svg" | "pdf",
  ) {}

  /** The relative path that a target's file will have, if the ledger has one for it. Evidence keeps its own. */
  pathOf(target: string): string | undefined {
    const { state, read } = this.ledger;
    const name = figureNamed(target);
    const path = name === undefined ? picturePath(target) : `figures/${this.idea.id}-${name}.${this.drawnAs}`;
    if (this.#files.has(path)) return path;
    const isEvidence = path.startsWith("evidence/") && state.files.get(path)?.redacted === false;
    const svg = drawingAt(state, this.idea, target, read);
    const content = svg ? (this.drawnAs === "pdf" ? svgAsPdf(svg) : svg) : isEvidence && read(path);
    if (content) this.#files.set(path, content);
    return content ? path : undefined;
  }

  /** Also makes the folder. */
  writeInto(folder: string): void {
    mkdirSync(folder, { recursive: true });
    for (const [path, content] of this.#files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  }
}

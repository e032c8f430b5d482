// Colours and units are slow to load and seldom needed, so each loads at its first use. The rules cannot await.
import { createRequire } from "node:module";

export function culori(): typeof import("culori") {
  return createRequire(import.meta.url)("culori");
}

/** The one-file bundle that scripts/generate.js copies from mathjs. Its main entry takes several times as long to load. */
export function mathjs(): typeof import("mathjs") {
  return createRequire(import.meta.url)("#mathjs");
}

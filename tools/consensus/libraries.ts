// Colours and units are slow to load and seldom needed, so each loads at its first use. The rules cannot await.
import { createRequire } from "node:module";

export function culori(): typeof import("culori") {
  return createRequire(import.meta.url)("culori");
}

/** The bundle is one file. The package's main entry is about a thousand, and takes several times as long. */
export function mathjs(): typeof import("mathjs") {
  return createRequire(import.meta.url)("mathjs/lib/browser/math.js");
}

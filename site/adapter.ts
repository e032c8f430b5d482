import type { SSRManifest } from "astro";

/** The compiled site exports only its routes. tools/publisher/templates.ts renders them to files. */
export function createExports(manifest: SSRManifest): { manifest: SSRManifest } {
  return { manifest };
}

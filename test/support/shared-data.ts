import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, it } from "vitest";

const ROOT = fileURLToPath(new URL("../../../shared/data", import.meta.url));

/** A path in the third-party test data, which lies beside the repository and is no part of it. */
export function sharedData(relativePath: string): string {
  return join(ROOT, relativePath);
}

/** A suite that needs that data. Without it the body is never called, and one skipped test says why. */
export function describeWithSharedData(name: string, body: () => void): void {
  describe(name, existsSync(ROOT) ? body : () => it.skip("needs the test data in ../shared/data", () => {}));
}

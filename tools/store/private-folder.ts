import { join } from "node:path";
import type { Repository } from "../git/git.ts";

/** The folder inside `.git` where Gatebook keeps what only this clone needs. */
export function privateFolder({ commonDir }: Repository): string {
  return join(commonDir, "gatebook");
}

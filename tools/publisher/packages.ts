// The dashboard's packages are the `optionalDependencies`, so that the job which holds the ledger key can leave them out.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { listed } from "../core/wording.ts";

export function requireSitePackages(): void {
  const { optionalDependencies } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  const { resolve } = createRequire(import.meta.url);
  const missing = Object.keys(optionalDependencies).filter(
    (name) => !resolve.paths(name)?.some((folder) => existsSync(join(folder, name, "package.json"))),
  );
  if (missing.length === 0) return;
  throw new GatebookError({
    rule: "no-site-packages",
    message: `This Gatebook was installed without packages that the dashboard needs: ${listed(missing)}.`,
    mend: 'Install it again with `--include=optional`. In a workflow, take `site: "false"` out of this job.',
  });
}

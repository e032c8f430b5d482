// The briefs that a ledger starts with. Those that read otherwise where there are no tests lie in templates/rules-1/.
import { existsSync, readdirSync } from "node:fs";
import type { RuleSet } from "../core/rule-sets.ts";
import { TEMPLATES, template } from "../store/templates.ts";

/** By path under `ledger/`. */
export function briefsUnder({ tests }: RuleSet): Record<string, string> {
  const paths = readdirSync(new URL("roles/", TEMPLATES)).map((file) => `roles/${file}`);
  const textOf = (path: string): string =>
    template(!tests && existsSync(new URL(`rules-1/${path}`, TEMPLATES)) ? `rules-1/${path}` : path);
  return Object.fromEntries(
    paths.filter((path) => tests || path !== "roles/R4-lite.md").map((path) => [path, textOf(path)]),
  );
}

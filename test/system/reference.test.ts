import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/lab.ts";
import { ROOT, textOf } from "../support/manual.ts";

test.for([
  ["records", "schemas"],
  ["commands", "commands"],
  ["rules", "rules"],
])("the reference of %s is what `npm run docs` writes", ([page, script]) => {
  const fresh = join(scratch(), "page.md");
  execFileSync(process.execPath, [`scripts/document-${script}.js`, fresh], { cwd: ROOT });
  expect(textOf(`docs/reference/${page}.md`)).toBe(readFileSync(fresh, "utf8"));
});

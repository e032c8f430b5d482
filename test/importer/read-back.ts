import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";

/** The front matter and the body of a record that `import` wrote. */
export function readBack(lab, file) {
  const [, front, body] = /^---\n(.*?\n)---\n(.*)$/s.exec(readFileSync(join(lab.dir, file), "utf8"));
  return { data: parse(front), body };
}

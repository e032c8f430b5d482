// The least that any audit must do: read, hash, parse and validate every file of the ledger in the current folder.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import matter from "gray-matter";
import { RECORD_SCHEMAS } from "../../dist/records/generated/schemas.js";
import { VALIDATORS } from "../../dist/records/generated/validators.js";
import { logLineFault } from "../../dist/records/log-line.js";

for (const file of readdirSync("ledger", { recursive: true, withFileTypes: true }).filter((each) => each.isFile())) {
  const bytes = readFileSync(join(file.parentPath, file.name));
  createHash("sha256").update(bytes).digest();
  if (file.name.endsWith(".md")) {
    const { data } = matter(bytes.toString(), {});
    VALIDATORS[RECORD_SCHEMAS[data.kind]]?.(data);
  }
  if (file.name.endsWith(".jsonl"))
    for (const line of bytes.toString().trimEnd().split("\n")) logLineFault(JSON.parse(line));
}

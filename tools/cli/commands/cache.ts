import { statSync } from "node:fs";
import { resolve } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import { announce } from "../../progress/steps.ts";
import { cacheFile } from "../../web/cache.ts";
import type { Call, Reply } from "../command.ts";

export async function run({ dir, args: [name = ""] }: Call): Promise<Reply> {
  const file = resolve(dir, name);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw wrongCall(`There is no file ${file}.`, "Name the input that is too large for git.");
  announce("Copying and hashing");
  const sha256 = await cacheFile(file);
  return { json: { sha256 }, text: sha256 };
}

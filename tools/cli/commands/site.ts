import { resolve } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import { counted } from "../../core/wording.ts";
import { buildSite } from "../../publisher/build.ts";
import type { Call, Reply } from "../command.ts";

export async function run({ dir, options }: Call<{ out?: string; base?: string }>): Promise<Reply> {
  if (!options.out) throw wrongCall("`site` needs a folder to write to.", "Give one, such as `--out public`.");
  const built = await buildSite({ dir, out: resolve(dir, options.out), base: options.base });
  const wrote = `Wrote ${counted(built.pages, "page")} to ${built.out}, to be served at ${built.base}`;
  return { json: built, text: [...built.warnings.map((warning) => `Warning: ${warning}`), wrote].join("\n") };
}

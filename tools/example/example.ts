import { join } from "node:path";
import { workIdeas } from "./conveyor.ts";
import { Lab } from "./lab.ts";
import { readEvidence } from "./readings.ts";
import { holdThreads } from "./threads.ts";

/** Makes the example in `folder`, and gives its repository. It needs no account, key, model or network. */
export async function makeExample(folder: string, tell: (line: string) => void): Promise<string> {
  // The example's key lies beside it, and never among the user's own.
  process.env.XDG_CONFIG_HOME = join(folder, "config");
  delete process.env.GATEBOOK_NOW;
  const lab = await Lab.found(join(folder, "lab"), tell);
  await workIdeas(lab);
  await readEvidence(lab);
  await holdThreads(lab);
  return lab.dir;
}

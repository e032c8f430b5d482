import { join } from "node:path";
import { decideRainfall } from "./decision.ts";
import { replayIdeas } from "./ideas.ts";
import { Lab } from "./lab.ts";
import { holdThread } from "./thread.ts";

/** Makes the example in `folder`, and gives its repository. It needs no account, key, model or network. */
export async function makeExample(folder: string, tell: (line: string) => void): Promise<string> {
  // The example's key lies beside it, and never among the user's own.
  process.env.XDG_CONFIG_HOME = join(folder, "config");
  delete process.env.GATEBOOK_NOW;
  const dir = join(folder, "lab");
  await Lab.make(dir, tell, async (lab) => {
    await replayIdeas(lab);
    await decideRainfall(lab);
    await holdThread(lab);
  });
  return dir;
}

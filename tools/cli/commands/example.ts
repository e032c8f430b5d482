import { existsSync, mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import { makeExample } from "../../example/example.ts";
import { statusOf } from "../../report/status.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { print } from "../terminal.ts";
import { run as serve } from "./serve.ts";
import { run as verify } from "./verify.ts";

export async function run(call: Call<{ out?: string; serve?: boolean; port?: string }>): Promise<Reply> {
  const { options, json } = call;
  const folder = options.out ? resolve(call.dir, options.out) : mkdtempSync(join(tmpdir(), "gatebook-example-"));
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw wrongCall(`${folder} is not empty.`, "Name a new folder.");
  const tell = (text: string): void => print(text, json ? process.stderr : process.stdout);
  tell("An example lab. One model family wrote its shifts, which are replayed here on a simulated clock: each is");
  tell("decided again, and its code is run again. Its decision and its thread are scripted.\n");
  const dir = await makeExample(folder, (line) => tell(`  ${line}`));

  const audit = await verify({ dir, args: [], options: {}, json });
  if (audit.failed) return audit;
  const { metrics, ideas } = statusOf(openLedger(dir).state, now());
  const text = [
    `\n${audit.text.split("\n")[0]}`,
    `Proposal-ready: ${metrics.proposalReady} of ${ideas.length}. The lab is in ${dir}.`,
  ].join("\n");
  const made = { dir, proposalReady: metrics.proposalReady };
  if (!options.serve) return { json: made, text };
  tell(text);
  const served = await serve({ dir, args: [], options: { port: options.port }, json });
  const { url } = served.json as { url: string };
  return {
    json: { ...made, ...(served.json as object) },
    text: `${served.text}\nThe proposal is at ${url}proposals/I001.pdf`,
  };
}

import { join } from "../../guest/join.ts";
import { parseAgent } from "../agent-flag.ts";
import type { Call, Reply } from "../command.ts";
import { replyToSubmitted } from "../submitted.ts";

export async function run({
  dir,
  args: [url = "", folder],
  options: { agent = [], ...options },
}: Call<{ handle?: string; name?: string; agent?: string[] }>): Promise<Reply> {
  const { root, handle, submitted } = await join(dir, url, { ...options, folder, agents: agent.map(parseAgent) });
  const place = `The ledger is in ${root}.`;
  if (!submitted) return { json: { root, handle }, text: `${place} It already knows you, as ${handle}.` };
  const { json, text, failed } = replyToSubmitted(submitted);
  return { json: { root, handle, ...(json as object) }, text: `${place}\n${text}`, failed };
}

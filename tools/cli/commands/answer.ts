import type { Call, Reply } from "../command.ts";
import { replyToAct } from "../owner-act.ts";

export function run(call: Call<{ as?: string }>): Promise<Reply> {
  const [id, ...words] = call.args;
  return replyToAct(call, { act: "answer", id }, words);
}

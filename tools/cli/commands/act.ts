import { wrongCall } from "../../core/diagnostic.ts";
import { listed } from "../../core/wording.ts";
import { ACTS } from "../../report/owner-acts.ts";
import type { Call, Reply } from "../command.ts";
import { replyToAct } from "../owner-act.ts";

export function run(call: Call<{ as?: string }>): Promise<Reply> {
  const [typed = "", id, ...words] = call.args;
  const act = ACTS.find((name) => name === typed.toLowerCase());
  if (!act) throw wrongCall(`"${typed}" is not an act.`, `Give ${listed(ACTS, "or")}, then the id, then your reason.`);
  return replyToAct(call, { act, id }, words);
}

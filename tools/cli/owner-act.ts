import { landAct } from "../owner/act.ts";
import type { OwnerAct } from "../report/owner-acts.ts";
import { reductionInWords } from "../writer/results.ts";
import type { Call, Reply } from "./command.ts";

/** What `answer`, `steer` and `act` share. An act that waits is kept nowhere, so it fails too. */
export async function replyToAct(
  { dir, options }: Call<{ as?: string }>,
  act: OwnerAct,
  words: string[],
): Promise<Reply> {
  const result = await landAct(dir, act, words.join(" "), options.as);
  const reduction = { submissions: [result], notices: [] };
  const text = result.submitted ? `Sent as ${result.submitted}` : reductionInWords(reduction, "did");
  return { json: reduction, text, failed: result.result !== "landed" };
}

import { submit } from "../../guest/submit.ts";
import type { Call, Reply } from "../command.ts";
import { replyToSubmitted } from "../submitted.ts";

export async function run({ dir }: Call): Promise<Reply> {
  return replyToSubmitted(await submit(dir));
}

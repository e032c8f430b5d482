import { Writer } from "../../reducer/writer.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";

export async function run({ dir, args: refs, options }: Call<{ asOwner?: boolean }>): Promise<Reply> {
  return replyTo(await new Writer(dir).reduce({ refs, ...options }), "did");
}

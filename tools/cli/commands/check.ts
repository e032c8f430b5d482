import { check } from "../../reducer/check.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";

export async function run({ dir, args: refs, options }: Call<{ asOwner?: boolean }>): Promise<Reply> {
  return replyTo(await check(dir, { refs, ...options }), "would");
}

import { check } from "../../reducer/check.ts";
import { checkCopy, findCopy } from "../../runner/check-copy.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";

export async function run({ dir, args: refs, options }: Call<{ asOwner?: boolean }>): Promise<Reply> {
  const copy = findCopy(dir);
  return replyTo(await (copy ? checkCopy(copy) : check(dir, { refs, ...options })), "would");
}

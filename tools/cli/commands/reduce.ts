import { wrongCall } from "../../core/diagnostic.ts";
import { Writer } from "../../reducer/writer.ts";
import { findCopy } from "../../runner/check-copy.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";

export async function run({ dir, args: refs, options }: Call<{ asOwner?: boolean }>): Promise<Reply> {
  if (findCopy(dir)) {
    throw wrongCall(
      "This is a worker's scratch copy, whose files are collected when you stop.",
      "Run `gatebook check`.",
    );
  }
  return replyTo(await new Writer(dir).reduce({ refs, ...options }), "did");
}

import { resolve } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import { findCopy } from "../../runner/check-copy.ts";
import { Writer } from "../../writer/writer.ts";
import type { Call, Reply } from "../command.ts";
import { hasRejectedPush, replyTo } from "../reduction.ts";

export async function run({
  dir,
  args: refs,
  options,
}: Call<{ asOwner?: boolean; pulls?: boolean; admit?: string; from?: string }>): Promise<Reply> {
  if (findCopy(dir)) {
    throw wrongCall(
      "This is a worker's scratch copy, whose files are collected when you stop.",
      "Run `gatebook check`.",
    );
  }
  const { asOwner, pulls, admit, from } = options;
  if (from !== undefined) {
    if (refs.length > 0 || asOwner || pulls || admit)
      throw wrongCall("--from lands one scratch copy, with a worker's rights.", "Give it no refs and no other flag.");
    const { landCopy } = await import("../../runner/land-copy.ts");
    return replyTo(await landCopy(dir, resolve(dir, from)), "did");
  }
  if (pulls ? refs.length > 0 || asOwner : admit) {
    throw wrongCall(
      "--pulls takes no refs and no --as-owner, and --admit needs --pulls.",
      "To lend one pull request an owner's rights, run `gatebook reduce --pulls --admit <commit>`.",
    );
  }
  if (!pulls) return replyTo(await new Writer(dir).reduce({ refs, asOwner }), "did");
  const { reducePulls } = await import("../../pulls/drain.ts");
  const drained = await reducePulls(dir, { admit });
  const { updateQueueIssue } = await import("../../pulls/queue-issue.ts");
  drained.notices.push(...(await updateQueueIssue(dir)));
  return { ...replyTo(drained, "did"), ...(hasRejectedPush(drained) && { failed: true }) };
}

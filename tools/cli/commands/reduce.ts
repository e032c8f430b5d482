import { resolve } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import { findCopy } from "../../runner/find-copy.ts";
import { openRepository } from "../../store/branch.ts";
import { forgetSigned } from "../../store/last-signed.ts";
import type { Reduction } from "../../writer/results.ts";
import { Writer } from "../../writer/writer.ts";
import { askingOfClock } from "../clock-question.ts";
import type { Call, Reply } from "../command.ts";
import { hasRejectedPush, replyBesideInbox, replyTo } from "../reduction.ts";

export async function run({
  dir,
  args: refs,
  options,
  json,
}: Call<{ asOwner?: boolean; pulls?: boolean; admit?: string; from?: string; fork?: boolean }>): Promise<Reply> {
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
  if (options.fork) forgetSigned(openRepository(dir));
  if (!pulls) {
    const reduce = (): Promise<Reduction> => new Writer(dir).reduce({ refs, asOwner });
    return replyBesideInbox(dir, await askingOfClock(dir, json, reduce), "did");
  }
  const { reducePulls } = await import("../../pulls/drain.ts");
  const drained = await reducePulls(dir, { admit });
  const { updateQueueIssue } = await import("../../pulls/queue-issue.ts");
  drained.notices.push(...(await updateQueueIssue(dir)));
  return { ...replyBesideInbox(dir, drained, "did"), ...(hasRejectedPush(drained) && { failed: true }) };
}

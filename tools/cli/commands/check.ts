import { resolveCommit } from "../../git/history.ts";
import { addSummary, pullOfEvent } from "../../github/actions.ts";
import { findCopy } from "../../runner/find-copy.ts";
import { openRepository } from "../../store/branch.ts";
import { check } from "../../writer/check.ts";
import type { Reduction } from "../../writer/results.ts";
import type { Call, Reply } from "../command.ts";
import { draftPages } from "../draft-pages.ts";
import { replyBesideInbox, replyTo, summaryOf } from "../reduction.ts";

type Options = { asOwner?: boolean };

export async function run(call: Call<Options>): Promise<Reply> {
  const reduction = await dryRunFor(call);
  if (call.args.length === 0) reduction.notices.push(...(await draftPages(call.dir, reduction)));
  addSummary(summaryOf(reduction, "would"));
  return {
    ...(findCopy(call.dir) ? replyTo(reduction, "would") : replyBesideInbox(call.dir, reduction, "would")),
    annotations: reduction.submissions.flatMap(({ diagnostics }) => diagnostics),
  };
}

async function dryRunFor({ dir, args: refs, options }: Call<Options>): Promise<Reduction> {
  const copy = findCopy(dir);
  if (copy) return (await import("../../runner/check-copy.ts")).checkCopy(copy);
  const pull = refs.length === 0 ? pullOfEvent() : undefined;
  // A workflow may also check a ledger other than the one that its pull request is for.
  if (pull && resolveCommit(openRepository(dir), pull.head.sha))
    return (await import("../../pulls/dry-run.ts")).checkPull(dir, pull);
  return check(dir, { refs, ...options });
}

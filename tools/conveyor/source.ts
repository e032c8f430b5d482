import type { SourceRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { inputsOf } from "../core/inputs.ts";
import { checkAddress, digestOfEvidence } from "../core/named-inputs.ts";
import { type FiledKind, refuseAsTooNew, speaksAsOwner } from "../core/rule-context.ts";
import { policyOf } from "../core/state.ts";
import type { ConveyorChange, SourceChange } from "./changes.ts";
import { folderIdea } from "./deliveries.ts";
import { unblockDesigns } from "./design.ts";
import type { ConveyorContext } from "./effects.ts";
import { resumeReview } from "./review.ts";
import { ROLES } from "./roles.ts";
import type { Sourced } from "./state.ts";

const MIB = 2 ** 20;

export const sourceKind: FiledKind<SourceRecord, SourceChange, ConveyorContext> = {
  letter: "E",
  place: (_, id) => ({ subject: LEDGER_SUBJECT, path: `sources/${id}.md` }),
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  decide({ data }, context) {
    if (!context.rules.tests) {
      refuseAsTooNew("/kind", "a source", context);
      return;
    }
    if (data.url) fetchFile(data, data.url, context);
    else vouchFor(data, context);
  },
};

/** The files that this submission has had fetched for an agent. */
export function fetchedFor(agent: string, { state, before }: ConveyorContext): Sourced[] {
  return state.sources
    .values()
    .filter(({ origin, landed }) => origin === "fetched" && landed.seq >= before.size && landed.by?.agent === agent);
}

function vouchFor({ file, from }: SourceChange["data"], context: ConveyorContext): void {
  if (!speaksAsOwner(context)) return;
  if (!from) {
    const mend = "Add `from` with the archive, the paper or the instrument; or `url`, to have the file fetched.";
    context.refuse("/file", { rule: "bad-source", message: "an owner says where a file came from", mend });
  }
  const cached = inputsOf({ inputs: [file] })[0]?.sha256;
  const sha256 = cached ?? digestOfEvidence(file, context.state, (problem) => context.refuse("/file", problem));
  context.record({
    type: "source",
    file: cached ?? file,
    origin: "owner",
    sha256,
    bytes: null,
    from: from ?? null,
    url: null,
  });
  unblockDesigns(folderIdea(file), context);
}

function fetchFile({ agent, file, from }: SourceChange["data"], url: string, context: ConveyorContext): void {
  const policy = policyOf(context.before);
  const refuse = (message: string, mend: string): void => context.refuse("/url", { rule: "bad-source", message, mend });
  let isAllowed = true;
  checkAddress(url, policy, (problem) => {
    isAllowed = false;
    context.refuse("/url", problem);
  });
  const { evidenceMiB: MiB, fetchSeconds: seconds, submissionMiB } = policy.limits;
  const answer =
    isAllowed && context.lookUp({ kind: "fetch", url, fetching: { allowedHosts: policy.allowedHosts, MiB, seconds } });
  if (!answer) return;
  if ("fault" in answer) {
    refuse(`${url} cannot be fetched: ${answer.fault}`, "Correct the address, or ask for less data.");
    return;
  }
  const { sha256, bytes } = answer;
  const existing = context.state.files.get(file);
  if (existing && (existing.sha256 !== sha256 || existing.redacted)) {
    refuse(
      `${file} exists, and is not what this address serves`,
      "Give `file` a new name, and leave the fetching to the reducer.",
    );
    return;
  }
  if (fetchedFor(agent, context).reduce((sum, each) => sum + (each.bytes ?? 0), bytes) > submissionMiB * MIB) {
    refuse(`this submission fetches more than ${submissionMiB} MiB`, "Split it into several.");
    return;
  }
  const isNew = !context.state.knownBytes.get(sha256);
  context.record({ type: "source", file, origin: "fetched", sha256, bytes, from: from ?? null, url });
  if (!existing) assignToIdeas(file, agent, isNew, context);
  if (context.standing.owner && policy.owners.includes(agent)) unblockDesigns(folderIdea(file), context);
}

/** As with any evidence, it belongs to the idea of its folder and of its shift, and no reviewer's file is new evidence. */
function assignToIdeas(file: string, agent: string, isNew: boolean, context: ConveyorContext): void {
  const changes = context.submission.changes as ConveyorChange[];
  const shift = changes.flatMap(({ kind, data }) => (kind === "shift" && data.agent === agent ? data : []))[0];
  const fresh = isNew && (!shift || ROLES[shift.role].department !== "adversarial");
  for (const idea of new Set([shift?.idea, folderIdea(file)])) {
    if (!idea) continue;
    context.record({ type: "evidence", idea, paths: [file], fresh });
    if (fresh) resumeReview(idea, context);
  }
}

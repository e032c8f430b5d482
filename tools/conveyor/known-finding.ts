import { unknownId } from "../core/lookup.ts";
import type { ConveyorContext } from "./effects.ts";
import type { Finding, Idea } from "./state.ts";

/** One of this idea's findings, as the author could have seen it. Refuses any other id. */
export function knownFinding(idea: Idea, id: string, pointer: string, context: ConveyorContext): Finding | undefined {
  const finding = context.state.findings.get(id);
  if (!finding) {
    context.refuse(pointer, unknownId(context.state, "F", id));
  } else if (finding.idea !== idea.id) {
    context.refuse(pointer, {
      rule: "wrong-idea",
      message: `${id} is a finding on ${finding.idea}, not on ${idea.id}`,
      mend: `\`gatebook show ${idea.id}\` lists this idea's findings.`,
    });
  } else if (context.before.findings.get(id) && !context.atBase.findings.get(id)) {
    context.refuse(pointer, {
      rule: "stale",
      message: `${id} landed after this submission's base, so it may not be the finding that was meant`,
      mend: "Bring in the ledger's branch, read the finding, and submit again.",
    });
  } else return finding;
  return undefined;
}

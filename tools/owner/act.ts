// An owner's act, from a command, a button or an assistant: one ordinary record, written and landed.
import { wrongCall } from "../core/diagnostic.ts";
import type { ActRecord, SteerRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT, parseId } from "../core/ids.ts";
import { landOrSend } from "../guest/land-or-send.ts";
import { entryOf, type State } from "../ledger/state.ts";
import { writeRecord } from "../records/record.ts";
import { commandOf, type OwnerAct } from "../report/owner-acts.ts";
import { knownId } from "../report/why.ts";
import { agentFor } from "../store/blank.ts";
import { openLedger } from "../store/open.ts";
import { hostOffer } from "../writer/host-offer.ts";
import type { Result } from "../writer/results.ts";

/** `as` is by default the person with git's address, or the only owner. */
export function landAct(dir: string, act: OwnerAct, words: string, as?: string): Promise<Result> {
  const ledger = openLedger(dir);
  const record = recordOf(ledger.state, act, agentFor(ledger, as), words.trim());
  const files = { [`inbox/${act.act}.md`]: writeRecord(record, "") };
  const title = `An owner's word: ${act.act}`;
  return landOrSend(ledger, (state) => hostOffer(act.act, state, files), title);
}

function recordOf(state: State, given: OwnerAct, agent: string, words: string): ActRecord | SteerRecord {
  const { act, id: typed } = given;
  const { letters, noun, example } = TARGETS[act as keyof typeof TARGETS] ?? TARGETS.steer;
  const usage = `Run \`${commandOf({ act, id: example })}\`, with your own id and words.`;
  if (!words && act !== "withdraw") throw wrongCall("There are no words to record.", usage);
  if (act === "steer" && typed === undefined) return { kind: "steer", agent, text: words };
  if (!letters.includes(parseId(typed ?? "")?.letter ?? "none"))
    throw wrongCall(`"${typed ?? ""}" is not the id of ${noun}.`, usage);
  const id = knownId(state, typed ?? "");
  const subject = state.questions.get(id)?.subject ?? state.findings.get(id)?.idea ?? entryOf(state, id)?.subject ?? id;
  const idea = subject === LEDGER_SUBJECT ? undefined : subject;
  const text = words || undefined;
  if (act === "steer") return { kind: "steer", agent, idea, text };
  if (act === "answer") return { kind: "steer", agent, idea, question: id, text };
  if (act === "withdraw") return { kind: "steer", agent, idea, withdraws: id, text };
  return { kind: "act", agent, act, idea: subject, finding: act === "dismiss" ? id : undefined, reason: words };
}

const TARGETS = {
  steer: { letters: ["I"], noun: "an idea", example: "I001" },
  answer: { letters: ["Q"], noun: "a question", example: "Q001" },
  dismiss: { letters: ["F"], noun: "a finding or a doubt", example: "F001" },
  withdraw: { letters: ["A", "S"], noun: "an owner's word, or of a shift with caveats", example: "A001" },
};

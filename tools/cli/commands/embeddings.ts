import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { groupingHistory } from "../../consensus/groups.ts";
import { compareGroupings, switchFault } from "../../consensus/switching.ts";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import { own } from "../../core/json.ts";
import { policyOf } from "../../core/state.ts";
import { counted } from "../../core/wording.ts";
import { fromRoot } from "../../store/log-files.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";

const POLICY = "ledger.yaml";

const ACTIONS: Record<string, (ledger: Ledger) => Reply> = {
  compare(ledger) {
    const models = modelsOf(ledger);
    const [present, other] = models;
    const comparison = compareGroupings(ledger.state, models);
    const { signals, shared, pairs, agreement } = comparison;
    const fault = faultIn(ledger, other);
    // Rounded down, so that what falls short of 95% never reads as 95%.
    const share = agreement === null ? "" : `: ${Math.floor(agreement * 1000) / 10}%`;
    const lines = [
      `Signals are grouped by ${present}.`,
      `${counted(signals, "signal")} without a subject can be grouped by both ${present} and ${other}.`,
      `Of ${counted(pairs, "pair")} that either puts together, both do so for ${shared}${share}.`,
      fault ? `It is too soon to switch: ${fault}.` : `\`gatebook embeddings switch\` changes to ${other}.`,
    ];
    return { json: { ...comparison, canSwitch: !fault }, text: lines.join("\n") };
  },

  switch: (ledger) => groupBy(ledger, modelsOf(ledger)[1]),

  undo(ledger) {
    const [, before] = groupingHistory(ledger.state);
    if (!before) throw refusal("no-switch", "There has been no switch to undo.", "See `gatebook embeddings compare`.");
    if (policyOf(ledger.state).consensus.embedders.some(({ model }) => model === before))
      return groupBy(ledger, before);
    const mend = "Put it back under `consensus.embedders` in ledger.yaml, reduce, and undo again.";
    throw refusal("unknown-embedder", `${before} is no longer an embedder.`, mend);
  },
};

export function run({ dir, args: [typed = ""] }: Call): Reply {
  const action = own(ACTIONS, typed.toLowerCase());
  if (!action) throw wrongCall(`There is no \`embeddings ${typed}\`.`, "Give compare, switch or undo.");
  return action(openLedger(dir));
}

/** The one that groups signals, and the other. */
function modelsOf({ state }: Ledger): [string, string] {
  const [present] = groupingHistory(state);
  const models = policyOf(state).consensus.embedders.map(({ model }) => model);
  const other = models.find((model) => model !== present);
  if (present && other) return [present, other];
  const mend = "List the present one and then the new one under `consensus.embedders` in ledger.yaml, and reduce.";
  throw refusal("one-embedder", `This needs two embedders, and the policy has ${models.length}.`, mend);
}

function faultIn({ state }: Ledger, model: string): string | undefined {
  return switchFault(state, { ...policyOf(state).consensus, groupBy: model });
}

/** It edits the policy as an owner would, and the reducer judges that edit like any other. */
function groupBy(ledger: Ledger, model: string): Reply {
  const fault = faultIn(ledger, model);
  const wait = "Keep both embedders while more signals land, and see `gatebook embeddings compare`.";
  if (fault) throw refusal("embeddings-differ", `${fault}.`, wait);
  const file = fromRoot(POLICY);
  const policy = parseDocument(ledger.read(POLICY)?.toString() ?? "");
  if (policy.errors.length || !policy.hasIn(["consensus", "embedders"]))
    throw refusal(
      "bad-policy",
      `${file} cannot be edited as it stands.`,
      `Set \`consensus.groupBy\` to ${model} in it.`,
    );
  policy.setIn(["consensus", "groupBy"], model);
  writeFileSync(join(ledger.root, file), policy.toString({ lineWidth: 0 }));
  return {
    json: { file, groupBy: model },
    text: `Set \`groupBy: ${model}\` in ${file}. Land it with \`gatebook reduce\`.`,
  };
}

function refusal(rule: string, message: string, mend: string): GatebookError {
  return new GatebookError({ rule, message, mend });
}

// An anchor laid out for a reader: what was expected beside what was replayed, and what to bear in mind.
import type { EvaluatedAnchor } from "../core/anchor.ts";
import { inputsOf, isHostOnly, isReplayed } from "../core/inputs.ts";
import { isObject, type JsonObject, own } from "../core/json.ts";
import type { ReplayRequest } from "../core/replay.ts";
import { policyOf } from "../core/state.ts";
import { requestFor } from "../ledger/replay-request.ts";
import { entryOf, type State } from "../ledger/state.ts";
import { thresholdInWords, valueInWords } from "./anchors.ts";
import { restsOnOnePerson } from "./thread.ts";

export interface AnchorCard {
  values: { fact: string; expected: string; replayed: string | null }[];
  /** Every other field, so that an anchor of any kind shows in full. */
  fields: [name: string, value: string][];
  code: string | null;
  inputs: string[];
  caveats: string[];
  /** What a reader's browser needs to run it again. Null unless it is JavaScript whose files are all still here. */
  rerun: ReplayRequest | null;
}

const LAID_OUT = ["kind", "code", "inputs", "expect", "sha256", "needs", "tolerance"];

export function cardOf(state: State, evaluated: EvaluatedAnchor): AnchorCard {
  const { anchor, got, side } = evaluated;
  const written = anchor as unknown as JsonObject;
  const expected = isObject(written.expect ?? null)
    ? (written.expect as JsonObject)
    : written.sha256
      ? { sha256: written.sha256 }
      : {};
  const fields = Object.entries(written).filter(([name]) => !LAID_OUT.includes(name));
  if (anchor.kind === "power")
    fields.push(["needs", `${thresholdInWords(anchor.needs)}${side ? `, which it ${side}` : ""}`]);
  return {
    values: Object.entries(expected).map(([fact, value]) => {
      const replayed = own(got ?? {}, fact);
      return { fact, expected: valueInWords(value), replayed: replayed === undefined ? null : valueInWords(replayed) };
    }),
    fields: fields.map(([name, value]) => [name, valueInWords(value)]),
    code: typeof written.code === "string" ? written.code : null,
    inputs: evaluated.snapshot ? [evaluated.snapshot] : inputsOf(anchor).map(({ name }) => name),
    caveats: caveatsOf(state, evaluated),
    rerun: rerunOf(state, evaluated),
  };
}

function caveatsOf(state: State, { anchor, beneath, runtime }: EvaluatedAnchor): string[] {
  const claim = anchor.kind === "claim" ? state.claims.get(anchor.claim) : undefined;
  const cites = ["claim", "decision"].includes(anchor.kind);
  return [
    "tolerance" in anchor &&
      anchor.tolerance !== undefined &&
      `stated tolerance ${valueInWords(anchor.tolerance * 100)}%`,
    cites && (beneath ? `replayed as ${beneath}` : "checked by others, not replayed"),
    runtime && !runtime.pinned && `run in ${runtime.name}, which is not pinned`,
    isHostOnly(anchor) && "replayed by the host only",
    claim && restsOnOnePerson(state, claim) && "rests on one person's agents",
  ].filter((caveat) => typeof caveat === "string");
}

function rerunOf(state: State, { id, anchor }: EvaluatedAnchor): ReplayRequest | null {
  if (!isReplayed(anchor) || anchor.kind === "refetch" || inputsOf(anchor).some(({ sha256 }) => sha256)) return null;
  const judgedAt = entryOf(state, id.split(".")[0] ?? "")?.tx ?? state.size;
  const request = requestFor(anchor, policyOf({ ...state, policy: state.policy.asOf(judgedAt) }), state, () => {});
  return request?.runtime === "javascript" ? request : null;
}

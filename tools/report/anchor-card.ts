// An anchor laid out for a reader: what was expected beside what was replayed, and what to bear in mind.
import type { EvaluatedAnchor } from "../core/anchor.ts";
import type { TestAnchor } from "../core/generated/types.ts";
import { inputsOf, isHostOnly, isReplayed } from "../core/inputs.ts";
import { isObject, type JsonObject, own } from "../core/json.ts";
import type { ReplayRequest } from "../core/replay.ts";
import { policyOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { requestFor } from "../ledger/replay-request.ts";
import { entryOf, type State } from "../ledger/state.ts";
import { controlValuesInWords, thresholdInWords, valueInWords } from "./anchors.ts";
import { noteOnResult } from "./tests.ts";
import { restsOnOnePerson } from "./thread.ts";

export interface AnchorCard {
  is: "holds" | "fails" | "met" | "missed" | "note";
  values: { fact: string; expected: string; replayed: string | null; isControl?: true }[];
  /** What a test's code printed beside the fact that was tested. */
  untested: string[];
  /** Every other field, so that an anchor of any kind shows in full. */
  fields: [name: string, value: string][];
  code: string | null;
  modules: string[];
  inputs: string[];
}

/** What a reader's browser needs to find an anchor's replay in the signed log, and to run it again. */
export interface RerunTask {
  request: ReplayRequest;
  /** The entry that brought the anchor, and the one that opens its transaction and holds the replay. */
  seq: number;
  tx: number;
}

const LAID_OUT = ["kind", "code", "inputs", "expect", "sha256", "needs", "tolerance", "test"];

export function cardOf(evaluated: EvaluatedAnchor): AnchorCard {
  const { anchor, got, side } = evaluated;
  if (anchor.kind === "test") return testCardOf(evaluated, anchor);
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
    is: evaluated.fault ? "fails" : "holds",
    untested: [],
    modules: [],
    values: Object.entries(expected).map(([fact, value]) => {
      const replayed = own(got ?? {}, fact);
      return { fact, expected: valueInWords(value), replayed: replayed === undefined ? null : valueInWords(replayed) };
    }),
    fields: fields.map(([name, value]) => [name, valueInWords(value)]),
    code: typeof written.code === "string" ? written.code : null,
    inputs: evaluated.snapshot ? [evaluated.snapshot] : inputsOf(anchor).map(({ name }) => name),
  };
}

/** Only the run. What the test asks, with its inputs, is in its `specSummary`. */
function testCardOf(evaluated: EvaluatedAnchor, test: TestAnchor): AnchorCard {
  const { got, side, fault, controls = [], runtime } = evaluated;
  const value = own(got ?? {}, test.fact);
  const values: AnchorCard["values"] = [
    {
      fact: test.fact,
      expected: boundsInWords(test),
      replayed: value === undefined ? null : valueInWords(value),
    },
  ];
  if (controls.length) {
    values.push({ fact: "control", expected: "to miss", replayed: controlValuesInWords(controls), isControl: true });
  }
  return {
    is: fault ? "note" : side === "meets" ? "met" : "missed",
    values,
    untested: Object.entries(got ?? {}).flatMap(([name, each]) =>
      name === test.fact ? [] : `${name} = ${valueInWords(each)}`,
    ),
    fields: runtime ? [["runtime", runtime.name]] : [],
    code: test.code,
    modules: test.uses ?? [],
    inputs: [],
  };
}

function boundsInWords({ atLeast, atMost }: TestAnchor): string {
  if (atLeast === undefined) return `≤ ${atMost}`;
  return atMost === undefined ? `≥ ${atLeast}` : `${atLeast} to ${atMost}`;
}

/** The entry of the record that brought an anchor. */
export function filingOf(state: State, anchor: string): LedgerEntry | undefined {
  return entryOf(state, anchor.split(".")[0] ?? "");
}

/** What an anchor counts as, if its record gave it as a result of a design's test. */
export function resultIn(
  filing: LedgerEntry,
  { id, fault }: EvaluatedAnchor,
): { is: string; fault: string | null } | undefined {
  const result = filing.effects.find((effect) => effect.type === "result" && effect.anchor === id);
  if (result?.type !== "result") return undefined;
  return { is: result.is, fault: result.is === "note" ? (noteOnResult(filing, result.test) ?? fault) : fault };
}

export function caveatsOf(state: State, { anchor, beneath, runtime }: EvaluatedAnchor): string[] {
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

/** Null unless it is JavaScript whose files are all still here. `log` is every entry, in order. */
export function rerunTaskOf(state: State, log: readonly LedgerEntry[], evaluated: EvaluatedAnchor): RerunTask | null {
  const { id, anchor } = evaluated;
  if (!isReplayed(anchor) || anchor.kind === "refetch" || inputsOf(anchor).some(({ sha256 }) => sha256)) return null;
  const filing = filingOf(state, id);
  const opening = filing && log[filing.tx];
  if (!filing || opening?.kind !== "submission") return null;
  const request = requestFor(anchor, policyOf({ ...state, policy: state.policy.asOf(filing.tx) }), state, () => {});
  const isLogged = request?.runtime === "javascript" && own(opening.data.observed.replays, request.key);
  return isLogged ? { request, seq: filing.seq, tx: filing.tx } : null;
}

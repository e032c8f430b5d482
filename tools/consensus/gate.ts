// The ingestion gate: a signal lands whole, or not at all.

import type { Author, EvidencePointer, SignalRecord } from "../core/generated/types.ts";
import { inWords } from "../core/messages.ts";
import { likeliest, listed } from "../core/wording.ts";
import type { Fault } from "./canonical.ts";
import type { SignalMeasure } from "./measure.ts";
import type { ConsensusState, Signal } from "./state.ts";
import { decayOf, mayRead, storeOf } from "./stores.ts";

/** What the log keeps of a signal. Its vectors and its body stay in the file. */
export type SignalData = Omit<SignalRecord, "kind" | "embeddings">;

export function gateFaults(
  state: ConsensusState,
  data: SignalData,
  measured: SignalMeasure,
  by: Author,
  now: string,
): Fault[] {
  const pointers = data.evidence.flatMap((pointer, index) =>
    pointerFaults(state, pointer, by, now).map((fault) => ({ ...fault, pointer: `/evidence/${index}` })),
  );
  return [...schemaFaults(state, data.schema), ...measured.faults, ...pointers];
}

export function signalOf(
  data: SignalData,
  measured: SignalMeasure,
  landing: Pick<Signal, "id" | "at" | "by" | "idea">,
): Signal {
  const { source: component, schema, subject = null, correlation = null, facts, evidence, confidence } = data;
  const { matches, unembedded } = measured;
  return { ...landing, component, schema, subject, correlation, facts, evidence, confidence, matches, unembedded };
}

function schemaFaults(state: ConsensusState, schema: string): Fault[] {
  if (state.factSchemas.get(schema)) return [];
  const names = state.factSchemas.values().map(({ name }) => name);
  const add = `have an owner add ledger/facts/${schema}.yaml.`;
  const mend = names.length
    ? `Use ${likeliest(schema, names) ?? listed(names.slice(-8), "or")}, or ${add}`
    : `First ${add}`;
  return [{ pointer: "/schema", rule: "unknown-schema", message: `there is no fact schema ${schema}`, mend }];
}

function pointerFaults(
  state: ConsensusState,
  { id, sha256, store }: EvidencePointer,
  by: Author,
  now: string,
): Omit<Fault, "pointer">[] {
  const file = id.startsWith("evidence/") ? state.files.get(id) : undefined;
  if (!file) {
    const meant = likeliest(
      id,
      state.spellings.values().filter((path) => !path.endsWith("/")),
    );
    const mend = meant
      ? `Did you mean ${meant}?`
      : "Add the file under ledger/evidence/, and name it from `evidence/` on.";
    return [{ rule: "evidence-missing", message: `there is no evidence file ${id}`, mend }];
  }
  const decay = decayOf(state, id, now);
  const faults = [
    decay && {
      rule: "evidence-expired",
      message: inWords(decay),
      mend: "Read the facts from evidence that still stands.",
    },
    !decay &&
      sha256 !== file.sha256 && {
        rule: "evidence-altered",
        message: `the hash does not match: the ledger's ${id} has the digest ${file.sha256}`,
        mend: "Read the facts again from the ledger's copy. Leave `sha256` out, and it is filled in.",
      },
    store !== undefined &&
      store !== storeOf(id) && {
        rule: "evidence-missing",
        message: `${id} is not in the store ${store}`,
        mend: "A store is a folder under evidence/. Name the file's own, or leave `store` out.",
      },
    !mayRead(state, id, by) && {
      rule: "evidence-unauthorised",
      message: `${by.agent} is not authorised for the store ${storeOf(id)}`,
      mend: "Cite other evidence, or ask an owner to add this agent to the store's `readers` in ledger.yaml.",
    },
  ];
  return faults.flatMap((fault) => fault || []);
}

// The ledger's one library: references that a catalogue has confirmed, and the owner's own files of works.
import type { ReferenceRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import type { Searching } from "../core/lookups.ts";
import { type FiledKind, refuseAsTooNew } from "../core/rule-context.ts";
import { policyOf } from "../core/state.ts";
import { likeliest, listed } from "../core/wording.ts";
import { arxivOf, doiOf, type Identifier, identifierInWords, identifierOf, isTitleOf, KEY } from "../core/works.ts";
import type { ReferenceChange } from "./changes.ts";
import type { ConveyorContext } from "./effects.ts";
import type { ConveyorState } from "./state.ts";

export const referenceKind: FiledKind<ReferenceRecord, ReferenceChange, ConveyorContext> = {
  letter: "W",
  place: (_, id) => ({ subject: LEDGER_SUBJECT, path: `references/${id}.md` }),
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  decide({ data }, context) {
    if (context.rules.references) checkReference(data, context);
    else refuseAsTooNew("/kind", "a reference", context);
  },
};

/** The owner's library files that have not been redacted, oldest first, each with its digest. */
export function libraryFiles(state: ConveyorState): { path: string; sha256: string }[] {
  return state.libraries
    .entries()
    .flatMap(([path]) => {
      const file = state.files.get(path);
      return file && !file.redacted ? { path, ...file } : [];
    })
    .sort((a, b) => a.seq - b.seq)
    .map(({ path, sha256 }) => ({ path, sha256 }));
}

export function libraryKeys(state: ConveyorState): string[] {
  return libraryFiles(state).flatMap(({ path }) => state.libraries.get(path) ?? []);
}

export function isKnownKey(state: ConveyorState, key: string): boolean {
  const holds = ({ path }: { path: string }): boolean => state.libraries.get(path)?.includes(key) ?? false;
  return state.references.get(key) !== undefined || libraryFiles(state).some(holds);
}

export function likeliestKey(state: ConveyorState, key: string): string | undefined {
  return likeliest(key, [...state.references.entries().map(([known]) => known), ...libraryKeys(state)]);
}

/** Where a lookup may look. */
export function searchingOf(state: ConveyorState): Searching {
  const { catalogues, allowedHosts, limits } = policyOf(state);
  const checked = state.references.values().map(({ key, work }) => [key, work] as const);
  const usesLibrary = catalogues.some(({ name }) => name === "library");
  return {
    catalogues,
    allowedHosts,
    seconds: limits.fetchSeconds,
    library: { files: usesLibrary ? libraryFiles(state) : [], checked: usesLibrary ? Object.fromEntries(checked) : {} },
  };
}

function checkReference(data: ReferenceChange["data"], context: ConveyorContext): void {
  const pointer = data.doi ? "/doi" : "/arxiv";
  const refuse = (at: string, message: string, mend: string): void =>
    context.refuse(at, { rule: "bad-reference", message, mend });
  const identifier = identifierIn(data);
  if (!KEY.test(data.key)) {
    refuse("/key", "a draft could not cite this key", "Use letters and digits, such as `tosatto2015`.");
    return;
  }
  if (!identifier) {
    const message = data.doi || data.arxiv ? `this is no ${data.doi ? "DOI" : "arXiv id"}` : "it names no work";
    refuse(pointer, message, "Give `doi`, such as 10.1038/srep16696, or `arxiv`, such as 2102.02207.");
    return;
  }
  const answer = context.lookUp({ kind: "work", identifier, searching: searchingOf(context.before) });
  if (!answer) return;
  if (!("work" in answer)) {
    const where = answer.asked.length ? listed(answer.asked, "or") : "any of this lab's `catalogues`";
    const mend = "Find the work with `gatebook search`, and copy its identifier. Never cite from memory.";
    refuse(pointer, `${identifierInWords(identifier)} is not in ${where}`, mend);
    return;
  }
  const { work, catalogue } = answer;
  const taken = context.state.references.get(data.key)?.work;
  if (!isTitleOf(work, data.title)) {
    const message = `${catalogue} has another title under ${identifierInWords(identifier)}: "${work.title}"`;
    refuse("/title", message, "If that is the work that you mean, give its title. If not, correct the identifier.");
  } else if (taken ? identifierInWords(taken) !== identifierInWords(work) : isKnownKey(context.state, data.key)) {
    const mend = "If that is this work, cite it and take this record out. If not, choose another key.";
    refuse("/key", `the library already has the key ${data.key}`, mend);
  } else context.record({ type: "reference", key: data.key, catalogue, work });
  if (!work.retracted) return;
  const mend = "It lands, and is marked so wherever it is cited.";
  context.warn(pointer, { rule: "retracted", message: `${catalogue} marks this work as retracted or withdrawn`, mend });
}

function identifierIn({ doi, arxiv }: ReferenceChange["data"]): Identifier | undefined {
  const read = doi ? doiOf(doi) : arxivOf(arxiv ?? "");
  return read ? identifierOf(read) : undefined;
}

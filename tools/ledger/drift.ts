import { gateOf } from "../conveyor/state.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { policyOf } from "../core/state.ts";
import { gateStatements } from "../records/drift.ts";
import type { ParsedFile } from "./parsed-file.ts";
import type { State } from "./state.ts";

/** Warns where prose states a gate's status against the log. No status is ever read out of prose, so it never blocks. */
export function driftIn(path: string, { change, prose = [] }: ParsedFile, after: State): Diagnostic[] {
  const idea = after.ideas.get(change.subject);
  if (!idea) return [];
  const gates = policyOf(after).gates.map(({ name }) => name);
  return prose.flatMap(({ text, line: first }) =>
    gateStatements(text, gates)
      .filter(({ gate, status }) => gateOf(idea, gate).status !== status)
      .map(({ gate, line, said }) => ({
        rule: "drift",
        level: "warning",
        file: `ledger/${path}`,
        line: first + line - 1,
        message: `the text says "${said}", but in the log ${gate} is ${gateOf(idea, gate).status}`,
        mend: "Reword it. Only a ruling on a replayed anchor moves a gate.",
      })),
  );
}

import { type Change, writtenBy } from "../core/entry.ts";
import type { FactSchema } from "../core/generated/types.ts";
import { listed } from "../core/wording.ts";
import { pointerTo } from "../records/schema.ts";
import type { ConsensusContext } from "./apply.ts";
import type { SchemaMeasure } from "./canonical.ts";
import { RESOLVERS } from "./resolvers.ts";
import { UNMEASURED } from "./signal.ts";
import { factsOf, specOf } from "./state.ts";

export type FactSchemaChange = Change<"fact-schema", { definition: FactSchema }, { schema?: SchemaMeasure }>;

export function schemaNameOf(change: Change): string {
  return writtenBy(change).path.replace(/^facts\/|\.yaml$/g, "");
}

export function decideFactSchema(change: FactSchemaChange, context: ConsensusContext): void {
  const { definition } = change.data;
  const name = schemaNameOf(change);
  if (!change.measured.schema) {
    context.wait("", UNMEASURED);
    return;
  }
  if (context.state.factSchemas.get(name)) {
    const mend = "Save the change under the next version, and undo the edit with `git restore`.";
    context.refuse("", { rule: "write-once", message: `${name} has landed, and a fact schema never changes`, mend });
    return;
  }
  const { faults, ...measured } = change.measured.schema;
  for (const { pointer, ...problem } of faults) context.refuse(pointer, problem);
  for (const fact of factsOf(definition)) {
    const { type } = specOf(definition, fact);
    if (RESOLVERS.has(type)) continue;
    context.warn(pointerTo("/properties", fact), {
      rule: "unknown-type",
      message: `no resolver knows the type ${type}, so two values of ${fact} agree only when they are equal`,
      mend: `If that is not meant, use ${listed([...RESOLVERS.keys()], "or")}.`,
    });
  }
  if (!faults.length) context.record({ type: "fact-schema", schema: { name, definition, ...measured } });
}

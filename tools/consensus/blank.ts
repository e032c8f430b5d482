// A signal and an outcome to fill in. A field left empty is refused with its line, so neither can land untouched.
import { type Addressed, factsOf, type Schema, specOf } from "./state.ts";

export function blankSignal(
  agent: string,
  { name, definition }: Schema,
  { subject, correlation }: Addressed,
  wantsSubject = !correlation,
): string {
  const facts = factsOf(definition).map((fact) => {
    const { type, unit } = specOf(definition, fact);
    const hint = [type, unit && `in ${unit} unless you give a unit`, !definition.required.includes(fact) && "optional"];
    return `  ${/^\w+$/.test(fact) ? fact : JSON.stringify(fact)}:    # ${hint.filter(Boolean).join(", ")}`;
  });
  return [
    "---",
    "kind: signal",
    `agent: ${agent}`,
    "source:    # what read the evidence, and its version, such as table-reader/1",
    `schema: ${name}`,
    subject ? `subject: ${JSON.stringify(subject)}` : wantsSubject ? "subject:    # what the facts are about" : [],
    correlation ? `correlation: ${JSON.stringify(correlation)}` : [],
    "facts:",
    facts,
    "evidence:",
    "  - kind:    # file, lines, row, span, chunk, pointer, region, frame, timestamp or request",
    "    id:    # the file, such as evidence/galaxies.csv",
    "    locator:    # such as { from: 12, to: 12 }; a whole file has none",
    "confidence:    # from 0 to 1",
    "---\n",
  ]
    .flat()
    .join("\n");
}

export function blankOutcome(agent: string, decision: string): string {
  return [
    "---",
    "kind: outcome",
    `agent: ${agent}`,
    `decision: ${decision}`,
    "success:    # true if the result bore the decision out, or else false",
    "anchor:    # such as { kind: recompute, code: evidence/check.js, inputs: [evidence/result.csv], expect: { error: 0.02 } }",
    "# metrics: { error: 0.02 }",
    "---\n",
  ].join("\n");
}

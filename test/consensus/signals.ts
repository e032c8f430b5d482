import { Constrainer } from "../../tools/consensus/in-memory.ts";
import { record } from "../support/lab.ts";

export const AGENTS = { "ada/claude": "anthropic", "bo/codex": "openai", "cy/gemini": "google" };

/** A constrainer whose schema, fact@1, requires one fact, `it`. */
export async function constrainerFor(spec, options = {}) {
  const constrainer = new Constrainer({ agents: AGENTS, clock: () => "2026-07-01T09:00:00Z", ...options });
  await constrainer.registerSchema("fact@1", { required: ["it"], properties: { it: { "x-fact": spec } } });
  constrainer.addEvidence("evidence/notes.txt", "Notes\n");
  return constrainer;
}

export const signal = (agent, it, fields = {}) => ({
  agent,
  source: "reader/1",
  schema: "fact@1",
  subject: "thing",
  facts: { it },
  evidence: [{ kind: "file", id: "evidence/notes.txt" }],
  confidence: 0.8,
  ...fields,
});

/** A record under the schema that `init` ships. */
export function quantitySignal(agent, value, fields = {}, body = "") {
  const all = { kind: "signal", ...signal(agent, 0, { schema: "quantity@1", facts: { value }, ...fields }) };
  return record(JSON.parse(JSON.stringify(all)), body);
}

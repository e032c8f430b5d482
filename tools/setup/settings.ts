// Edits `ledger.yaml` and people's files in the working tree, as an owner would. The owner's comments stay.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isSeq, parseDocument } from "yaml";
import { GatebookError } from "../core/diagnostic.ts";
import { authorOf, handleOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";
import { readPolicy } from "../records/policy.ts";
import { readRecord, writeRecord } from "../records/record.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Ledger } from "../store/open.ts";
import type { Seat } from "./engines.ts";

/** What is left out stays as it is. */
export interface Settings {
  /** Each takes the place of its agent's engine, or is added. */
  seats?: Seat[];
  dollars?: number;
  minds?: string;
  catalogues?: string[];
}

const POLICY = "ledger.yaml";

/** The ledger's engines, with their agents. */
export function seatsOf(state: State): Seat[] {
  return policyOf(state).engines.flatMap((engine) => {
    const name = engine.agent.split("/")[1];
    const agent = state.people.get(handleOf(engine.agent))?.agents?.find((each) => each.name === name);
    return agent && authorOf(state, engine.agent) ? { engine, agent } : [];
  });
}

/** Writes nothing if the result would not be a policy. */
export function writeSettings(ledger: Ledger, { seats = [], dollars, minds, catalogues }: Settings): void {
  const before = String(ledger.read(POLICY) ?? "");
  const document = parseDocument(before);
  const set = (path: string[], value: unknown): void => {
    if (value !== undefined) document.setIn(path, document.createNode(value, { flow: true }));
  };
  if (document.errors.length === 0) {
    if (seats.length > 0 && !isSeq(document.get("engines"))) document.set("engines", document.createNode([]));
    for (const { engine } of seats) {
      const engines: { agent?: string }[] = document.toJS().engines;
      const at = engines.findIndex(({ agent }) => agent === engine.agent);
      set(["engines", String(at < 0 ? engines.length : at)], engine);
    }
    set(["running", "dollars"], dollars);
    set(["conveyor", "minds"], minds);
    set(["catalogues"], catalogues);
  }
  const isChanged = document.errors.length === 0 && JSON.stringify(document) !== JSON.stringify(parseDocument(before));
  const after = isChanged ? document.toString({ lineWidth: 0 }) : before;
  const { diagnostics } = readPolicy(fromRoot(POLICY), Buffer.from(after), policyOf(ledger.state).limits);
  const fault = diagnostics.find(({ level }) => level === "error");
  if (fault) throw new GatebookError(fault, 2);
  if (isChanged) writeFileSync(join(ledger.root, fromRoot(POLICY)), after);
  for (const seat of seats) addAgent(ledger, seat);
}

function addAgent({ root, state, read }: Ledger, { agent, engine }: Seat): void {
  const path = `people/${handleOf(engine.agent)}.md`;
  const { record, diagnostics } = readRecord(fromRoot(path), read(path) ?? new Uint8Array(), policyOf(state).limits);
  if (record?.data.kind !== "person") throw new GatebookError(diagnostics[0] as (typeof diagnostics)[0], 2);
  const { agents = [] } = record.data;
  if (agents.some(({ name }) => name === agent.name)) return;
  const { name, family, model } = agent;
  writeFileSync(
    join(root, fromRoot(path)),
    writeRecord({ ...record.data, agents: [...agents, { name, family, model }] }, record.body),
  );
}

// The ingestion gate and the constrainer for a program that has no repository. The rules are the ledger's own.
import { type Diagnostic, GatebookError, hasErrors, type Problem, wrongCall } from "../core/diagnostic.ts";
import { DEFAULT_POLICY } from "../core/generated/default-policy.ts";
import type { ConsensusPolicy, FactSchema, FactSpec, Mapping, Policy, SignalRecord } from "../core/generated/types.ts";
import type { Json } from "../core/json.ts";
import { authorOf, handleOf } from "../core/people.ts";
import { CURRENT, countId, emptyCoreState, forkOf, nextId, policyOf } from "../core/state.ts";
import { formatTime, isBefore } from "../core/time.ts";
import { listed } from "../core/wording.ts";
import { sha256Hex } from "../log/digest.ts";
import type { SchemaName } from "../records/generated/schemas.ts";
import { fieldOf, schemaNamed } from "../records/schema.ts";
import { readYaml } from "../records/yaml.ts";
import { applyConsensusEffect, type ConsensusEffect } from "./apply.ts";
import { measureSchema } from "./canonical.ts";
import { distanceOf } from "./distances.ts";
import { type ConsensusEvent, eventsOf } from "./events.ts";
import { gateFaults, signalOf } from "./gate.ts";
import { mappingFault } from "./mappings.ts";
import { type MeasureContext, measureSignal } from "./measure.ts";
import { RESOLVERS } from "./resolvers.ts";
import { settlePool } from "./settle.ts";
import {
  type ConsensusState,
  type Decision,
  emptyConsensusTables,
  factsOf,
  poolOf,
  type Signal,
  signalsIn,
  specOf,
} from "./state.ts";

export interface ConstrainerOptions {
  /**
   * Each agent that may speak, as `person/agent`, with its model family. An escalation asks those that have not
   * answered.
   */
  agents: Record<string, string>;
  /** As `consensus` in ledger.yaml. Signals bring their own vectors, so there is no embedder. */
  policy?: Partial<Omit<ConsensusPolicy, "mappings" | "embedders">>;
  /** The time, in ISO 8601. The system's, unless stated. */
  clock?: () => string;
}

/** How to read and compare the facts of a program's own type. */
export interface Resolver<Value extends Json = Json> {
  /** Throws to refuse the value. Its own result must come back unchanged. */
  canonical(given: Json, spec: FactSpec): Value;
  /** Must not depend on which value comes first. */
  agree(a: Value, b: Value, spec: FactSpec): boolean;
}

export type SignalInput = Omit<SignalRecord, "kind">;

/** `decision` is the one that stands for the signal's group, whether or not this signal changed it. */
export type Ingested =
  { result: "landed"; signal: Signal; decision: Decision } | { result: "refused"; problems: Problem[] };

const SCHEMA_NAME = new RegExp(fieldOf(schemaNamed("signal"), "schema").pattern ?? "");

export class Constrainer {
  readonly #state: ConsensusState = { ...emptyCoreState(), ...emptyConsensusTables() };
  readonly #resolvers = new Map(RESOLVERS);
  readonly #files = new Map<string, NonNullable<ReturnType<MeasureContext["file"]>>>();
  readonly #vectors = new Map<string, SignalRecord["embeddings"]>();
  readonly #listeners = new Set<(event: ConsensusEvent) => void>();
  readonly #clock: () => string;
  #queue: Promise<unknown> = Promise.resolve();

  constructor({ agents, policy = {}, clock = () => formatTime(Date.now()) }: ConstrainerOptions) {
    this.#clock = clock;
    this.#setPolicy(policy);
    for (const [agent, family] of Object.entries(agents)) this.#addAgent(agent.toLowerCase(), family.toLowerCase());
  }

  /** Comes before any schema whose `x-fact` names the type. */
  registerResolver<Value extends Json>(type: string, resolver: Resolver<Value>): void {
    const name = type.toLowerCase();
    const used = this.#state.factSchemas
      .values()
      .flatMap(({ definition }) => factsOf(definition).map((fact) => specOf(definition, fact).type));
    if (this.#resolvers.has(name) || used.includes(name))
      throw wrongCall(`The type ${name} is already in use.`, "Register it once, before the schemas that use it.");
    this.#resolvers.set(name, {
      canonical: (given, spec) => resolver.canonical(given, spec),
      compare: (a, b, spec) => ({ agree: resolver.agree(a as Value, b as Value, spec) }),
    });
  }

  /** `name` ends in a version, as `galaxy@1` does. */
  async registerSchema(name: string, schema: object): Promise<void> {
    const definition = demand<FactSchema>("fact-schema", schema);
    const { faults, ...measured } = await measureSchema(definition, this.#resolvers);
    if (faults[0]) throw new GatebookError(faults[0]);
    if (!SCHEMA_NAME.test(name) || this.#state.factSchemas.get(name))
      throw wrongCall(`${name} cannot name a new fact schema.`, "Give a new name and version, such as galaxy@2.");
    this.#apply(this.#state, { type: "fact-schema", schema: { name, definition, ...measured } }, this.#now());
  }

  /** It counts from the next `ingest` or `constrain`. */
  registerMapping(mapping: Mapping): void {
    const message = mappingFault(this.#state, mapping);
    if (message) throw new GatebookError({ rule: "bad-mapping", message, mend: "Pair facts of one type." });
    const { consensus } = policyOf(this.#state);
    this.#setPolicy({ ...consensus, mappings: [...consensus.mappings, mapping] });
  }

  /** `path` starts with `evidence/`, as the `id` of a pointer does. */
  addEvidence(path: string, content: string | Uint8Array): void {
    if (!path.startsWith("evidence/") || this.#files.has(path))
      throw wrongCall(`${path} cannot name new evidence.`, "Give a new path that starts with evidence/.");
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : Uint8Array.from(content);
    const [sha256, seq] = [sha256Hex(bytes), this.#state.size++];
    this.#files.set(path, { bytes, sha256 });
    this.#state.files.set(path, { sha256, seq, at: this.#now(), redacted: false }, seq);
  }

  /** Signals land in the order of the calls, whether or not each is awaited. */
  ingest(signal: SignalInput): Promise<Ingested> {
    const copy = JSON.parse(JSON.stringify(signal));
    const landing = this.#queue.then(() => this.#land(copy));
    this.#queue = landing.catch(() => {});
    return landing;
  }

  /** Decides a subject again at the present time, so that expired evidence is left out. Undefined if it has no signal. */
  constrain(subject: string): Decision | undefined {
    const pool = poolOf({ subject: subject.trim().normalize() });
    this.#tell(this.#settle(pool, [], this.#now()));
    return this.#standing(pool);
  }

  /** Gives a function that ends the subscription. */
  subscribe(listener: (event: ConsensusEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async #land(given: SignalInput): Promise<Ingested> {
    const { data, diagnostics } = read<SignalRecord>("signal", { ...given, kind: "signal" });
    if (!data || hasErrors(diagnostics)) return refused(diagnostics);
    const state = this.#state;
    const by = authorOf(state, data.agent);
    if (!by) return refused([unknownAgent(state, data.agent)]);
    // A record's reader makes text of every fact, and a program's resolver should get what the program gave.
    const { filed, measured } = await measureSignal({ ...data, facts: given.facts }, this.#measureContextFor(data));
    const now = this.#now();
    const faults = gateFaults(state, filed, measured, by, now);
    if (faults.length) return refused(faults);

    const signal = signalOf(filed, measured, { id: nextId(state, "G"), at: now, by, idea: null });
    const effects = this.#settle(poolOf(signal), [{ type: "signal", signal }], now);
    countId(state, signal.id, state.size++);
    this.#vectors.set(signal.id, filed.embeddings);
    const decision = this.#standing(signal.subject ? poolOf(signal) : signal.id) as Decision;
    this.#tell(effects);
    return { result: "landed", signal: structuredClone(signal), decision };
  }

  #measureContextFor(signal: SignalRecord): MeasureContext {
    return {
      schema: this.#state.factSchemas.get(signal.schema),
      resolvers: this.#resolvers,
      file: (path) => this.#files.get(path),
      embedders: [],
      neighbours: () =>
        signalsIn(this.#state, poolOf(signal)).map(({ id }) => ({ id, embeddings: this.#vectors.get(id) ?? [] })),
      similarity: policyOf(this.#state).consensus.similarity,
    };
  }

  /** Tried on a fork, so that a resolver that throws leaves nothing half done. */
  #settle(pool: string, landing: ConsensusEffect[], now: string): ConsensusEffect[] {
    const state = forkOf(this.#state);
    const effects: ConsensusEffect[] = [];
    const record = (effect: ConsensusEffect): void => {
      effects.push(effect);
      this.#apply(state, effect, now);
    };
    landing.forEach(record);
    settlePool({ state, now, resolvers: this.#resolvers, measureDistance: distanceOf }, pool, record);
    for (const effect of effects) this.#apply(this.#state, effect, now);
    return effects;
  }

  #apply(state: ConsensusState, effect: ConsensusEffect, at: string): void {
    applyConsensusEffect(state, effect, { seq: state.size++, at });
    state.at = at;
  }

  #tell(effects: ConsensusEffect[]): void {
    for (const event of eventsOf(this.#state, effects)) for (const listener of [...this.#listeners]) listener(event);
  }

  #standing(key: string): Decision | undefined {
    return structuredClone(this.#state.decisions.get(this.#state.standing.get(key) ?? ""));
  }

  /** As in a ledger, time never runs backwards. */
  #now(): string {
    const now = formatTime(Date.parse(this.#clock()));
    return isBefore(now, this.#state.at) ? this.#state.at : now;
  }

  #setPolicy(consensus: Partial<ConsensusPolicy>): void {
    const policy = demand<Policy>("policy", { name: "In memory", owners: ["program"], consensus });
    this.#state.policy.set(CURRENT, policy, this.#state.size++);
  }

  #addAgent(agent: string, family: string): void {
    const [handle, name] = [handleOf(agent), agent.split("/")[1]];
    if (!name) throw wrongCall(`${agent} is not an agent's name.`, "Write it as person/agent, such as ada/claude.");
    const agents = [...(this.#state.people.get(handle)?.agents ?? []), { name, family }];
    this.#state.people.set(handle, { handle, name: handle, agents, joined: this.#now() }, this.#state.size++);
  }
}

/** JSON is YAML, so a program's values get the spellings, defaults and diagnostics that a file's do. */
function read<Data>(schema: SchemaName, value: object): { data?: Data; diagnostics: Diagnostic[] } {
  return readYaml<Data>(schema, schema, new TextEncoder().encode(JSON.stringify(value)), DEFAULT_POLICY.limits);
}

function demand<Data>(schema: SchemaName, value: object): Data {
  const { data, diagnostics } = read<Data>(schema, value);
  const [problem] = refused(diagnostics.filter(({ level }) => level === "error")).problems;
  if (problem) throw new GatebookError(problem);
  return data as Data;
}

function refused(problems: Problem[]): Ingested & { result: "refused" } {
  return { result: "refused", problems: problems.map(({ rule, message, mend }) => ({ rule, message, mend })) };
}

function unknownAgent({ people }: ConsensusState, agent: string): Problem {
  const known = people.values().flatMap(({ handle, agents = [] }) => agents.map(({ name }) => `${handle}/${name}`));
  return { rule: "unknown-agent", message: `there is no agent ${agent}`, mend: `Use ${listed(known, "or")}.` };
}

import type { Anchor, Engine, Policy } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { type Observed, replayOf } from "../core/replay.ts";
import { nextId, policyOf, rulesOf } from "../core/state.ts";
import type { Authority } from "../core/submission.ts";
import { apply } from "../ledger/apply.ts";
import type { LedgerChange, LedgerEntry } from "../ledger/changes.ts";
import { decide } from "../ledger/decide.ts";
import { genesisEntry } from "../ledger/genesis.ts";
import { filedKindOf } from "../ledger/kinds.ts";
import { measuresOf } from "../ledger/measures.ts";
import { fold, type State } from "../ledger/state.ts";
import { placeOf } from "../ledger/write-set.ts";
import { sha256Hex } from "../log/digest.ts";
import type { AnyRecord } from "../records/record.ts";

const HANDLE = "simulated";
const AGENTS = ["a", "b", "c"].map((name) => ({ name, family: `${HANDLE}-${name}`, scripted: true, tier: 1000 }));
const ENGINES: Engine[] = AGENTS.map(({ name }) => ({ agent: `${HANDLE}/${name}`, command: HANDLE }));

const OUTPUT = '{"simulated":1}';
const RUN = { code: "evidence/gatebook-simulation/code.js", inputs: ["evidence/gatebook-simulation/data"] };

export const ANCHORS: Anchor[] = [
  { kind: "recompute", ...RUN, expect: { simulated: 1 } },
  { kind: "power", ...RUN, expect: { simulated: 1 }, needs: { fact: "simulated", atLeast: 1 } },
  { kind: "rerun", ...RUN, sha256: sha256Hex(OUTPUT) },
];

export class Lab {
  readonly state: State;
  private readonly observed: Observed = { replays: {} };

  /** A copy of a ledger with some of its policy replaced. One that has no engine gets three, of three families. */
  constructor(entries: readonly LedgerEntry[], now: string, amend: (policy: Policy) => Policy) {
    this.state = fold(entries.length ? entries : [genesisEntry({ origin: HANDLE, key: "", ballotKey: "" }, now)]);
    const policy = amend(entries.length ? policyOf(this.state) : { ...policyOf(this.state), owners: [HANDLE] });
    const founding = [
      this.file(`people/${HANDLE}.md`, { handle: HANDLE, name: "Simulated", agents: AGENTS }),
      ...[RUN.code, ...RUN.inputs].map((path) => this.evidence(path)),
      this.file("ledger.yaml", { ...policy, engines: policy.engines.length ? policy.engines : ENGINES }),
    ];
    const fault = this.submit(founding, { via: "working-tree" }, now);
    if (fault) throw new Error(`the simulated ledger could not be set up: ${fault}`);
  }

  /** Lands the changes, or says why the rules did not let them. */
  submit(changes: LedgerChange[], authority: Authority, now: string): string | undefined {
    const submission = {
      source: HANDLE,
      authority,
      rules: rulesOf(this.state).number,
      base: this.state.size,
      signatures: [],
      unchanged: {},
      changes,
    };
    for (;;) {
      const decision = decide(this.state, submission, this.observed, now);
      if (decision.result === "landed") for (const entry of decision.entries) apply(this.state, entry);
      if (decision.result !== "needs") return decision.objections.find(({ level }) => level !== "warning")?.message;
      for (const request of decision.replays) {
        const run = { ended: "printed", output: OUTPUT, read: RUN.inputs } as const;
        this.observed.replays[request.key] = replayOf(request, run, { ended: "error", message: HANDLE });
      }
    }
  }

  /** A change to a file that stays where it is written. */
  file(path: string, data: object = {}, measured: object = {}): LedgerChange {
    const place = placeOf(path);
    const subject = "subject" in place ? place.subject : LEDGER_SUBJECT;
    return { kind: place.kind, id: null, subject, data, measured, ...this.written(path) } as LedgerChange;
  }

  evidence(path: string): LedgerChange {
    return this.file(path, {}, { bytes: 1 });
  }

  /** A record of the inbox. `skip` counts those of its kind that come before it in the same submission. */
  record(record: AnyRecord, skip = 0): LedgerChange {
    const kind = filedKindOf(record.kind);
    if (!kind) throw new Error(`a ${record.kind} is not filed`);
    const id = nextId(this.state, kind.letter, skip);
    const logged = kind.logged(record, "", measuresOf(rulesOf(this.state)));
    const { subject, path } = kind.place(logged.data, id);
    return { kind: record.kind, id, subject, ...logged, ...this.written(path) } as LedgerChange;
  }

  ideas(count: number, agent = HANDLE): LedgerChange[] {
    return Array.from({ length: count }, (_, skip) => this.record({ kind: "idea", agent, title: "Simulated" }, skip));
  }

  private written(path: string): Pick<LedgerChange, "source" | "files"> {
    const digest = sha256Hex(`${path} ${this.state.size}`);
    return { source: { path, digest }, files: { [path]: digest } };
  }
}

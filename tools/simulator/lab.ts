import type { Anchor, Engine, Policy, TestAnchor } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { type LoggedRun, type Observed, type Replay, replayOf } from "../core/replay.ts";
import { nextId, policyOf, rulesOf } from "../core/state.ts";
import type { Authority } from "../core/submission.ts";
import { SHUFFLES, type TestSpec } from "../core/test.ts";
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

const BLANK = "evidence/gatebook-simulation/blank";
export const TEST: TestSpec = {
  says: "Simulated",
  how: "Simulated",
  inputs: RUN.inputs,
  fact: "simulated",
  atLeast: 1,
  control: { with: BLANK },
};

/** What simulated code prints for a test: this number, or any on that side of the threshold. */
type Printed = number | "meets" | "misses";

export class Lab {
  readonly state: State;
  private readonly observed: Observed = { replays: {} };
  /** Code that has been written since the last submission, by its path. */
  private readonly newCode = new Map<string, Printed>();

  /** A copy of a ledger with some of its policy replaced. One that has no engine gets three, of three families. */
  constructor(entries: readonly LedgerEntry[], now: string, amend: (policy: Policy) => Policy) {
    this.state = fold(entries.length ? entries : [genesisEntry({ origin: HANDLE, key: "", ballotKey: "" }, now)]);
    const policy = amend(entries.length ? policyOf(this.state) : { ...policyOf(this.state), owners: [HANDLE] });
    const hasTests = rulesOf(this.state).tests;
    const owners = hasTests ? [...policy.owners, HANDLE] : policy.owners;
    const founding = [
      this.file(`people/${HANDLE}.md`, { handle: HANDLE, name: "Simulated", agents: AGENTS }),
      ...[RUN.code, ...RUN.inputs, ...(hasTests ? [BLANK] : [])].map((path) => this.evidence(path)),
      this.file("ledger.yaml", { ...policy, owners, engines: policy.engines.length ? policy.engines : ENGINES }),
    ];
    const source = { kind: "source", agent: HANDLE, file: RUN.inputs[0] as string, from: "Simulated" } as const;
    const fault =
      this.submit(founding, { via: "working-tree" }, now) ??
      (hasTests ? this.submit([this.record(source)], { via: "working-tree" }, now) : undefined);
    if (fault) throw new Error(`the simulated ledger could not be set up: ${fault}`);
  }

  /** Lands the changes, or says why the rules did not let them. */
  submit(changes: LedgerChange[], authority: Authority, now: string): string | undefined {
    const code = new Map(this.newCode);
    this.newCode.clear();
    const submission = {
      source: HANDLE,
      authority,
      rules: rulesOf(this.state).number,
      base: this.state.size,
      signatures: [],
      unchanged: {},
      changes: [...[...code.keys()].map((path) => this.evidence(path)), ...changes],
    };
    for (;;) {
      const decision = decide(this.state, submission, this.observed, now);
      if (decision.result === "landed") for (const entry of decision.entries) apply(this.state, entry);
      if (decision.result !== "needs") return decision.objections.find(({ level }) => level !== "warning")?.message;
      for (const request of decision.replays) {
        const run = { ended: "printed", output: OUTPUT, read: RUN.inputs } as const;
        const { anchor } = request;
        this.observed.replays[request.key] =
          anchor.kind === "test"
            ? replayOfTest(anchor, code.get(anchor.code) ?? "meets")
            : replayOf(request, run, { ended: "error", message: HANDLE });
      }
      if (decision.lookups.length) throw new Error("a simulated worker asked for a look at real data");
    }
  }

  /** The path of a new file of code, which goes with the next submission. */
  code(idea: string, printed: Printed): string {
    const path = `evidence/${idea}/simulated-${this.state.size}-${this.newCode.size}.js`;
    this.newCode.set(path, printed);
    return path;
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

/** The test may be a real one, which the ledger froze before the simulation began. */
function replayOfTest({ fact, atLeast, atMost = 0, control, code }: TestAnchor, printed: Printed): Replay {
  const meets = atLeast ?? atMost;
  const misses = meets + (atLeast === undefined ? 1 : -1) * (Math.abs(meets) + 1);
  const runOf = (value: number): LoggedRun => ({
    ended: "printed",
    sha256: sha256Hex(String(value)),
    facts: { [fact]: value },
    read: [],
  });
  return {
    run: runOf(typeof printed === "number" ? printed : { meets, misses }[printed]),
    controls: Array.from({ length: control?.shuffle ? SHUFFLES : Number(Boolean(control)) }, () => runOf(misses)),
    fingerprints: [sha256Hex(code)],
  };
}

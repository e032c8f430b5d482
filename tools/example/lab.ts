// The example's ledger, its people and its simulated clock.

import { GatebookError } from "../core/diagnostic.ts";
import { formatTime, HOUR } from "../core/time.ts";
import type { Offer } from "../ledger/offer.ts";
import type { State } from "../ledger/state.ts";
import { type AnyRecord, writeRecord } from "../records/record.ts";
import { init } from "../setup/init.ts";
import { hostOffer } from "../writer/host-offer.ts";
import type { Landing } from "../writer/landing.ts";
import { Writer } from "../writer/writer.ts";
import { type Step, withSeedsOf } from "./recording.ts";

export const OWNER = "owner";
/** The recorded shifts are by agents of these names. */
const REPLAYED = ["a", "b", "c"].map((name) => ({ name, family: "anthropic", replayed: true }));
/** One makes a claim, one refutes it and two rule. */
const SCRIPTED = ["alpha", "beta", "gamma", "delta"];
const MINUTES_APART = 10;
/** Long enough ago for the example to end in the past. */
const HOURS_AGO = 24;

const POLICY = `# Made by \`gatebook example\`.
name: "An example lab: one model family's shifts, replayed on a simulated clock"
owners: [${OWNER}]
branch: main
catalogues: [library]
runtimes: []
conveyor: { minds: agent }
`;

/** Scripted party `n`'s agent, from 1. */
export const bot = (n: number): string => `bot${n}/script`;

export type Filing = AnyRecord & { body?: string };

export class Lab {
  /** The recorded step that is on offer. */
  step: Step | undefined;

  private constructor(
    private readonly landing: Landing,
    private readonly tell: (line: string) => void,
    readonly now: () => string,
  ) {}

  /** All that `work` lands is published at once, each submission in a commit of its own. */
  static async make(dir: string, tell: (line: string) => void, work: (lab: Lab) => Promise<void>): Promise<void> {
    const start = Math.floor(Date.now() / HOUR - HOURS_AGO) * HOUR;
    let landed: readonly unknown[] = [];
    const clock = (): string => formatTime(start + (landed.length * MINUTES_APART * HOUR) / 60);
    const owner = { name: "The example's owner", email: "owner@example.org" };
    await init(dir, { workflows: false, rules: 2, owner: OWNER, ...owner, origin: "example.org/gatebook", clock });
    let lab: Lab | undefined;
    await new Writer(
      dir,
      clock,
      withSeedsOf(() => lab?.step),
    ).transact(async (landing) => {
      landed = landing.results;
      lab = new Lab(landing, tell, clock);
      await lab.land([], {
        "ledger.yaml": POLICY,
        [`people/${OWNER}.md`]: writeRecord(
          { kind: "person", ...owner, agents: REPLAYED },
          "A model played the owner too.\n",
        ),
        ...Object.fromEntries(
          SCRIPTED.map((family, index) => [`people/bot${index + 1}.md`, partyText(family, index + 1)]),
        ),
      });
      await work(lab);
    });
  }

  get state(): State {
    return this.landing.state;
  }

  /** Lands one submission as the host, and gives its ids. */
  land(records: Filing[], files: Record<string, string | Uint8Array> = {}): Promise<string[]> {
    const inbox = records.map(({ body = "", ...data }, index) => [`inbox/${index}.md`, writeRecord(data, body)]);
    return this.offer(hostOffer("example", this.state, { ...files, ...Object.fromEntries(inbox) }));
  }

  async offer(offer: Offer): Promise<string[]> {
    const result = await this.landing.offer(offer);
    const fault = result.diagnostics.find(({ level }) => level !== "warning");
    if (fault) throw new GatebookError(fault);
    this.landing.results.push(result);
    this.tell(result.news?.split("\n")[0] ?? "");
    return result.ids;
  }
}

function partyText(family: string, n: number): string {
  return writeRecord(
    { kind: "person", name: `Scripted party ${n}`, agents: [{ name: "script", family, scripted: true }] },
    "Not a person: a name for one of the example's scripts.\n",
  );
}

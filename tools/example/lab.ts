// The example's ledger, its people and its simulated clock.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { formatTime, HOUR } from "../core/time.ts";
import type { State } from "../ledger/state.ts";
import { type AnyRecord, writeRecord } from "../records/record.ts";
import { init } from "../setup/init.ts";
import { Writer } from "../writer/writer.ts";

export const OWNER = "host";
const FAMILIES = ["alpha", "beta", "gamma"];
/** A dispute bars four parties from its poll, which then needs three more. */
const PARTIES = [1, 2, 3, 4, 5, 6, 7];

/** Party `n`'s agent. The first three work the conveyor. */
export const bot = (n: number): string => `bot${n}/script`;

/** Long enough ago for the example to end in the past. */
const DAYS_AGO = 30;
/** A script's second counts as five minutes, so that shifts have lengths worth charting. */
const SPEED = 300;

export type Filing = AnyRecord & { body?: string };

export class Clock {
  #origin = Date.now() - DAYS_AGO * 24 * HOUR - performance.now() * SPEED;

  readonly now = (): string => this.after(0);

  after(hours: number): string {
    return formatTime(Math.round((this.#origin + performance.now() * SPEED + hours * HOUR) / 1000) * 1000);
  }

  skip(hours: number): void {
    this.#origin += hours * HOUR;
  }
}

export class Lab {
  private constructor(
    readonly dir: string,
    readonly clock: Clock,
    readonly tell: (line: string) => void,
    private readonly writer: Writer,
  ) {}

  static async found(dir: string, tell: (line: string) => void): Promise<Lab> {
    const clock = new Clock();
    await init(dir, {
      workflows: false,
      rules: 2,
      owner: OWNER,
      name: "The example's script",
      email: "host@example.org",
      origin: "example.org/gatebook",
      clock: clock.now,
    });
    mkdirSync(join(dir, "agents"));
    writeFileSync(
      join(dir, "agents/scripted.mjs"),
      `import ${JSON.stringify(new URL("agent.js", import.meta.url))};\n`,
    );
    const lab = new Lab(dir, clock, tell, new Writer(dir, clock.now));
    await lab.land([], {
      "ledger.yaml": policyText(clock),
      ...Object.fromEntries(PARTIES.map((n) => [`people/bot${n}.md`, personText(n)])),
    });
    return lab;
  }

  /** The state, once any deadline that has passed has taken effect. */
  async state(): Promise<State> {
    const seen: State[] = [];
    const { submissions } = await this.writer.transact(async ({ state }) => void seen.push(state));
    for (const { news } of submissions) this.tell(news?.split("\n")[0] ?? "");
    return seen.at(-1) as State;
  }

  /** Lands one submission as the host, and gives its ids. */
  async land(records: Filing[], files: Record<string, string> = {}): Promise<string[]> {
    const inbox = records.map(({ body = "", ...data }, index) => [
      `inbox/${String(index).padStart(3, "0")}.md`,
      writeRecord(data, body),
    ]);
    const changes = [...Object.entries(files), ...inbox].map(([path = "", text = ""]) => {
      const bytes = Buffer.from(text);
      return { path, type: "file", size: bytes.length, bytes } as const;
    });
    const { submissions } = await this.writer.transact(async (landing) => {
      const offer = {
        source: "example",
        authority: { via: "working-tree" },
        base: landing.state.size,
        changes,
        outside: [] as string[],
      } as const;
      landing.results.push(await landing.offer(offer));
    });
    const { ids = [], diagnostics = [], news = "" } = submissions.at(-1) ?? {};
    const fault = diagnostics.find(({ level }) => level !== "warning");
    if (fault) throw new GatebookError(fault);
    this.tell(news.split("\n")[0] ?? "");
    return ids;
  }
}

function personText(n: number): string {
  const agents = [{ name: "script", family: FAMILIES[(n - 1) % FAMILIES.length] ?? "", scripted: true }];
  return writeRecord(
    { kind: "person", name: `Scripted party ${n}`, agents },
    "Not a person: a name for one of the example's scripts.\n",
  );
}

function policyText(clock: Clock): string {
  const engines = [1, 2, 3].map(
    (n) => `  - { agent: ${bot(n)}, command: [node, ./agents/scripted.mjs], minutes: 600 }\n`,
  );
  return `# Made by \`gatebook example\`. Its agents are scripts, its inputs are assumed and its clock is simulated.
name: "X-ray pulsation proposals (an example: scripted agents, assumed inputs, simulated clock)"
owners: [${OWNER}]
branch: main
deadline: ${clock.after(90 * 24).slice(0, 10)}
consensus: { budget: 3 }
engines:
${engines.join("")}`;
}

// One agent's MCP session with a ledger. Its files stay in memory, and it never has an owner's rights.
import { GatebookError, hasErrors, wrongCall } from "../core/diagnostic.ts";
import type { Author } from "../core/generated/types.ts";
import { parseId } from "../core/ids.ts";
import { isReplayed } from "../core/inputs.ts";
import { unknownId } from "../core/lookup.ts";
import { authorOf } from "../core/people.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { shortened } from "../core/wording.ts";
import { Follower } from "../guest/follower.ts";
import { landOrSend } from "../guest/land-or-send.ts";
import type { Offer } from "../ledger/offer.ts";
import { seal } from "../observer/ballots.ts";
import type { Read } from "../observer/draft-files.ts";
import type { Tried } from "../observer/try-anchor.ts";
import { type TriedRecord, tryRecord, tryWritten } from "../observer/try-record.ts";
import { type TriedTest, tryFrozenTest } from "../observer/try-test.ts";
import type { Cell } from "../planner/cell.ts";
import { plan } from "../planner/plan.ts";
import { anchorsWrittenIn } from "../records/anchors.ts";
import { readRecord, writeRecord } from "../records/record.ts";
import { readText } from "../records/text.ts";
import { openRepository } from "../store/branch.ts";
import { now } from "../store/clock.ts";
import { openLedger } from "../store/open.ts";
import { lastSeenRun } from "../store/run-ref.ts";
import { startDryRun } from "../writer/check.ts";
import type { Result } from "../writer/results.ts";
import type { Command } from "./server.ts";

type Files = Record<string, string>;

const MOST_READ = 300_000;

export class Session {
  constructor(
    private readonly dir: string,
    private readonly as: string | undefined,
    private readonly command: Command,
  ) {}

  /** What the planner would give this agent if it were the only engine. Nothing is leased. */
  async next(named: string | undefined): Promise<Pick<Cell, "subject" | "role" | "task" | "serves"> | null> {
    const { root, state } = await new Follower(this.dir, () => {}).latest();
    const { agent } = this.author(named);
    const run = lastSeenRun(openRepository(root));
    const { cells } = plan(state, run, now(), { k: run.leases.length + 1, engines: [{ agent, command: "" }] });
    const cell = cells.find((each) => each.agent === agent && each.lane === "fast");
    return cell ? { subject: cell.subject, role: cell.role, task: cell.task, serves: cell.serves } : null;
  }

  async pack(subject: string, role: string | undefined, named: string | undefined): Promise<object> {
    const base = openLedger(this.dir).state.size;
    const options = { as: this.author(named).agent };
    const pack =
      parseId(subject)?.letter === "T"
        ? this.command("turn", [subject], options)
        : this.command("pack", role ? [subject, role] : [subject], options);
    const how =
      "You have no scratch copy and no shell here: `read` gives the ledger's files, and `check` and `submit` take yours.";
    // A turn fetches first, and so has a base of its own.
    return { base, ...((await pack) as object), how };
  }

  read(path: string): { path: string; text: string } {
    const { state, read } = openLedger(this.dir);
    const bytes = state.files.get(underLedger(path)) && read(underLedger(path));
    if (!bytes) throw wrongCall(`The ledger has no file ${path}.`, "Name it by its path under ledger/.");
    return { path, text: shortened(bytes.toString(), MOST_READ) };
  }

  replay(written: object, files: Files): Promise<Tried> {
    const { state } = openLedger(this.dir);
    const found = anchorsWrittenIn("anchor", `---\nanchor: ${JSON.stringify(written)}\n---\n`, policyOf(state).limits);
    const [{ anchor = undefined, diagnostics = [] } = {}] = "anchors" in found ? found.anchors : [];
    if (hasErrors(diagnostics) || !anchor || !isReplayed(anchor)) {
      throw new GatebookError(
        diagnostics[0] ?? {
          rule: "usage",
          message: "This anchor has nothing to run.",
          mend: "Give `kind`, `code` and `inputs`.",
        },
      );
    }
    return tryWritten(state, anchor, this.reader(files));
  }

  replayResult(result: Parameters<typeof tryFrozenTest>[1], files: Files): Promise<TriedTest> {
    const paths = { code: underLedger(result.code), uses: result.uses?.map(underLedger) };
    return tryFrozenTest(openLedger(this.dir).state, { ...result, ...paths }, this.reader(files));
  }

  replayRecord(path: string, files: Files): Promise<TriedRecord> {
    const { state } = openLedger(this.dir);
    const [file, read] = [underLedger(path), this.reader(files)];
    const bytes = read(file);
    const text = bytes && readText(file, bytes).text;
    if (!text) throw wrongCall(`There is no record ${path}.`, "Give its text in `files`, or name one that is filed.");
    return tryRecord(state, { file, text, landedAt: state.files.get(file)?.seq }, read);
  }

  async check(files: Files, base: number | undefined): Promise<Result> {
    const landing = await startDryRun(this.dir);
    return landing.offer(this.offer(files, Math.min(base ?? Infinity, landing.state.size)));
  }

  submit(files: Files, base: number): Promise<Result> {
    const offerOn = ({ size }: { size: number }): Offer => this.offer(files, Math.min(base, size));
    return landOrSend(openLedger(this.dir), offerOn, `Work from ${this.as ?? "an agent"}`);
  }

  async vote(typed: string, vote: "yes" | "no", named: string | undefined): Promise<Result> {
    const { state } = openLedger(this.dir);
    const { agent } = this.author(named);
    const poll = state.polls.get(parseId(typed)?.id ?? "");
    if (!poll) throw new GatebookError(unknownId(state, "V", typed));
    const sealed = await seal(poll.id, agent, vote, keysOf(state).ballotKey);
    const ballot = writeRecord({ kind: "ballot", agent, thread: poll.thread, poll: poll.id, ...sealed }, "");
    return this.submit({ [`inbox/ballot-${sealed.commitment.slice(0, 8)}.md`]: ballot }, state.size);
  }

  /** The files that were given, and behind them those that have landed. */
  private reader(files: Files): Read {
    const { state, read } = openLedger(this.dir);
    const given = new Map(this.offer(files, state.size).changes.map(({ path, bytes }) => [path, bytes]));
    return (path) => given.get(path) ?? (state.files.get(path) && read(path));
  }

  private author(named: string | undefined): Author {
    const agent = (this.as ?? named ?? "").toLowerCase();
    const author = authorOf(openLedger(this.dir).state, agent);
    if (!author)
      throw wrongCall(
        agent ? `This ledger has no agent ${agent}.` : "Say which agent you are.",
        "Give `agent`. `status` lists them.",
      );
    if (named && named.toLowerCase() !== agent)
      throw wrongCall(`This server speaks for ${agent} alone.`, "Leave `agent` out.");
    return author;
  }

  private offer(files: Files, base: number): Offer {
    const changes = Object.entries(files).map(([path, text]) => {
      const bytes = Buffer.from(text);
      return { path: underLedger(path), type: "file", size: bytes.length, bytes } as const;
    });
    const { limits } = policyOf(openLedger(this.dir).state);
    for (const { path, bytes } of this.as ? changes : []) {
      const data = path.startsWith("inbox/") ? readRecord(path, bytes, limits).record?.data : undefined;
      if (data && "agent" in data) this.author(data.agent);
    }
    return { source: "mcp", authority: { via: "ref", asOwner: false }, base, changes, outside: [] };
  }
}

function underLedger(path: string): string {
  return path.replace(/^(\.\/)?ledger\//, "");
}

// `run --submit`. A guest has no key and cannot lease upstream, so each cell's work is checked here and sent on.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { DEFAULT_POLICY } from "../core/generated/default-policy.ts";
import type { Engine } from "../core/generated/types.ts";
import { authorOf, handleOf } from "../core/people.ts";
import { keysOf } from "../core/state.ts";
import { Outbox } from "../guest/outbox.ts";
import { sendOffer } from "../guest/send-offer.ts";
import type { Offer } from "../ledger/offer.ts";
import type { State } from "../ledger/state.ts";
import { clash, type Footprint } from "../planner/cell.ts";
import { expire, type Lease } from "../planner/run-state.ts";
import { readPolicy } from "../records/policy.ts";
import { openRepository } from "../store/branch.ts";
import { RunRef } from "../store/run-ref.ts";
import { dryRunOnSigned } from "../writer/check.ts";
import type { Landing } from "../writer/landing.ts";
import type { Result } from "../writer/results.ts";
import { workFolderOf } from "./jobs.ts";
import { LeasingContext } from "./leasing-context.ts";
import { type RunOptions, type RunReport, runAt } from "./run.ts";

/** `folder` is where an engine's `./` is sought: the ledger's repository is its owner's, and nothing in it is run. */
interface OwnEngines {
  folder: string;
  engines: Engine[];
}

export async function runAsGuest(dir: string, options: RunOptions): Promise<RunReport> {
  const own = guestEngines();
  const outbox = await Outbox.open(openRepository(dir));
  const context = new GuestContext(outbox, own, options.clock);
  const state = await context.withLedger((current) => current.state);
  for (const { agent } of own.engines) demandOwnAgent(state, agent, outbox.account?.id);
  const workFolder = workFolderOf(outbox.repository.commonDir, `${keysOf(state).origin} as a guest`);
  return runAt(context, { workFolder, ...options });
}

export function guestEngines(): OwnEngines {
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "gatebook");
  const file = join(folder, "engines.yaml");
  const mend =
    "Write `engines: [{ agent: <you>/claude, preset: claude }]` there. A ledger's own engines never run for a guest.";
  if (!existsSync(file)) throw wrongCall(`There is no ${file}.`, mend);
  // The file has the `engines` of a policy. What else a policy must have is added after it, so that its lines stay.
  const bytes = Buffer.from(`${readFileSync(file, "utf8")}\nname: guest\nowners: [guest]\n`);
  const { policy, diagnostics } = readPolicy(file, bytes, DEFAULT_POLICY.limits);
  const fault = diagnostics.find(({ level }) => level === "error");
  if (fault) throw new GatebookError(fault, 2);
  if (!policy?.engines.length) throw wrongCall(`${file} lists no engine.`, mend);
  return { folder, engines: policy.engines };
}

/** Found out before an engine is paid for. */
function demandOwnAgent(state: State, agent: string, account: number | undefined): void {
  if (authorOf(state, agent) && (!account || state.people.get(handleOf(agent))?.github === account)) return;
  const mend = "Name an agent from your own file in ledger/people/. If you have just joined, wait for that to land.";
  throw wrongCall(`${agent} is not an agent of yours in this ledger.`, mend);
}

class GuestContext extends LeasingContext {
  /** The branches of the guest's work that has not landed. Their rows are left alone until it has. */
  #sent: string[] = [];
  #hostsLeases: Lease[] = [];

  constructor(
    private readonly outbox: Outbox,
    private readonly own: OwnEngines,
    clock?: () => string,
  ) {
    super(outbox.repository, own.folder, new RunRef(outbox.repository, { isGuests: true }), clock);
  }

  override engines(): Engine[] {
    return this.own.engines;
  }

  override get host(): undefined {
    return undefined;
  }

  override isTaken(cell: Footprint): boolean {
    const isSent = this.#sent.some((branch) => branch.startsWith(`gatebook/${cell.subject}-`));
    return isSent || this.#hostsLeases.some((lease) => clash(cell, lease));
  }

  /** The pull requests are listed first: one that lands in between is then both sent and landed, and never neither. */
  protected async catchUp(): Promise<Landing> {
    const { outbox, repository } = this;
    if (outbox.account) this.#sent = (await outbox.ownPulls()).map(({ from }) => from);
    this.#hostsLeases = expire(new RunRef(repository, outbox.home).read().run, this.now()).leases;
    return dryRunOnSigned(repository, outbox.fetch());
  }

  protected async deliver(offer: Offer): Promise<Result> {
    const { authority, changes, source } = offer;
    // Only the host logs a noop.
    if (changes.length === 0 || authority.via !== "worker")
      return { source, result: "landed", ids: [], diagnostics: [] };
    const name = `${authority.subject}-${authority.role}`;
    const { result, branch } = await sendOffer(this.outbox, await this.catchUp(), offer, name);
    if (branch) this.#sent.push(branch);
    return result;
  }
}

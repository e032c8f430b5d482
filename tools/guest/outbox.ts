// How a guest's commit becomes a pull request: through their fork, unless they may push to the ledger's own repository.
import { setTimeout as sleep } from "node:timers/promises";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { askGit, type Repository } from "../git/git.ts";
import { homeOf, remotesOf, urlOf } from "../git/remotes.ts";
import { fetchHead, push, type Upstream } from "../git/upstream.ts";
import { addressOf, nameOf, requireAddress } from "../github/address.ts";
import { type Account, Forge, type Pull } from "../github/forge.ts";
import { missingBranch } from "../store/branch.ts";
import { namedBranch } from "../store/named-branch.ts";

export interface Sent {
  branch: string;
  /** Absent where there is no forge, and the host is to reduce the branch by its name. */
  pull?: Pull;
}

/** Where branches are pushed, and for a fork, whose it is. */
type Target = { remote: string; forker?: string };

/** A fork that has just been asked for takes a moment to exist. */
const PUSHES_TO_A_FORK = 4;

/** The forge of a remote and the user's account on it, if it is on one. */
export async function signIn(url: string): Promise<{ forge: Forge; account: Account } | undefined> {
  if (!addressOf(url)) return undefined;
  const forge = new Forge(requireAddress(url));
  const account = await forge.account();
  if (account) return { forge, account };
  throw wrongCall("This token is not a person's.", "Use your own, as with `export GH_TOKEN=$(gh auth token)`.");
}

export class Outbox {
  #target: Promise<Target> | undefined;

  private constructor(
    readonly repository: Repository,
    readonly branch: string,
    readonly home: Upstream,
    private readonly forge?: Forge,
    readonly account?: Account,
  ) {}

  static async open(repository: Repository): Promise<Outbox> {
    const { branch } = namedBranch(repository);
    const home = homeOf(repository, branch);
    if (!home) {
      const mend = "A guest starts with `gatebook join <url>`. The host lands work with `gatebook reduce`.";
      throw wrongCall("This ledger has no upstream to submit to.", mend);
    }
    const { forge, account } = (await signIn(urlOf(repository, home.remote) ?? "")) ?? {};
    return new Outbox(repository, branch, home, forge, account);
  }

  /** The head of the ledger's branch. */
  fetch(): string {
    const head = fetchHead(this.repository, this.home);
    if (!head) throw missingBranch(this.branch);
    return head;
  }

  /** The user, as a commit names them. */
  author(): string {
    const setting = (name: string): string | undefined =>
      askGit(this.repository, ["config", name])?.replace(/[<>\n]/g, "");
    const login = this.account?.login ?? "guest";
    return `${setting("user.name") || login} <${setting("user.email") || `${login}@gatebook.invalid`}>`;
  }

  async ownPulls(): Promise<Pull[]> {
    return ((await this.forge?.openPulls()) ?? []).filter(({ author }) => author === this.account?.id);
  }

  /** Pushes a commit as a branch, and opens its pull request unless it has one. */
  async send(branch: string, commit: string, title: string, { mayReplace = false } = {}): Promise<Sent> {
    this.#target ??= this.#findTarget();
    const { remote, forker } = await this.#target;
    const to = { remote, ref: `refs/heads/${branch}`, tracking: "" };
    for (let pushes = 1; ; pushes++) {
      const reason = push(this.repository, to, mayReplace ? `+${commit}` : commit);
      if (reason === undefined) break;
      if (!forker || pushes === PUSHES_TO_A_FORK || !/not found|disabled/i.test(reason))
        throw notPushed(branch, reason);
      await sleep(2000 * pushes);
    }
    const head = forker ? `${forker}:${branch}` : branch;
    const pull =
      (await this.ownPulls()).find(({ from }) => from === branch) ??
      (await this.forge?.openPull(head, this.branch, title, "Sent by Gatebook. The reducer answers below."));
    return { branch, pull };
  }

  async #findTarget(): Promise<Target> {
    const { repository, forge, account, home } = this;
    const remotes = remotesOf(repository);
    if (!forge || !account) return { remote: remotes.includes("origin") ? "origin" : home.remote };
    if (await forge.mayPush()) return { remote: home.remote };
    const { name, httpUrl, sshUrl } = await forge.fork(account);
    const known = remotes.find(
      (remote) => nameOf(urlOf(repository, remote) ?? "")?.toLowerCase() === name.toLowerCase(),
    );
    const url = /^https?:/i.test(urlOf(repository, home.remote) ?? "") ? httpUrl : sshUrl;
    return { remote: known ?? url, forker: account.login };
  }
}

function notPushed(branch: string, reason: string): GatebookError {
  return new GatebookError({
    rule: "push-rejected",
    message: `${branch} could not be pushed: ${reason}`,
    mend: "See that git can sign in, as with `gh auth setup-git`, and submit again. Your files are where they were.",
  });
}

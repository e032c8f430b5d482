// Fetches the open pull requests and offers them to a landing, in the same way for the replay job and the reducer.

import { setTimeout as sleep } from "node:timers/promises";
import { policyOf } from "../core/state.ts";
import type { Repository } from "../git/git.ts";
import { fetchPulls, urlOf } from "../git/remotes.ts";
import { type Upstream, upstreamOf } from "../git/upstream.ts";
import { requireAddress } from "../github/address.ts";
import { Forge, type Pull } from "../github/forge.ts";
import type { State } from "../ledger/state.ts";
import { announce, counting } from "../progress/steps.ts";
import { openRepository } from "../store/branch.ts";
import { namedBranch } from "../store/named-branch.ts";
import type { Landing } from "../writer/landing.ts";
import { sourceOf } from "../writer/pull-source.ts";
import type { Result } from "../writer/results.ts";
import { Answers, type Mark } from "./answers.ts";
import { offerPull } from "./offer.ts";

/** A forge moves `refs/pull/N/head` a moment after it reports the new head. */
const LOOKS_AT_A_LAGGING_REF = 3;

export class Queue {
  readonly repository: Repository;
  readonly branch: string;
  readonly upstream: Upstream;
  readonly forge: Forge;
  /** Oldest first, each with its head fetched. */
  pulls: Pull[] = [];
  /** The numbers of those whose head could not be fetched. */
  unfetched: number[] = [];
  readonly #marks = new Map<number, Mark | undefined>();

  /** `admitted` is the head of a pull request to which an owner lends their rights. */
  constructor(
    dir: string,
    private readonly admitted?: string,
  ) {
    this.repository = openRepository(dir);
    this.branch = namedBranch(this.repository).branch;
    const upstream = upstreamOf(this.repository, this.branch);
    this.forge = new Forge(requireAddress(upstream && urlOf(this.repository, upstream.remote)));
    this.upstream = upstream as Upstream;
  }

  async refresh(): Promise<void> {
    for (let looks = 1; ; looks++) {
      announce("Fetching pull requests");
      const open = (await this.forge.openPulls()).filter(({ into, isDraft }) => into === this.branch && !isDraft);
      const numbers = open.map(({ number }) => number);
      const heads = fetchPulls(this.repository, this.upstream.remote, numbers);
      this.pulls = open.filter(({ number, head }) => heads.get(number) === head);
      this.unfetched = open.filter((pull) => !this.pulls.includes(pull)).map(({ number }) => number);
      if (this.unfetched.length === 0 || looks === LOOKS_AT_A_LAGGING_REF) return;
      await sleep(1000);
    }
  }

  answers(state: State): Answers {
    const owners = policyOf(state).owners.flatMap((handle) => state.people.get(handle)?.github ?? []);
    return new Answers(this.forge, owners);
  }

  /** Offers each, and again those that did not land if a later one did. So every answer is true of the last commit. */
  async offer(landing: Landing, pulls: readonly Pull[] = this.pulls): Promise<Map<Pull, Result>> {
    const results = new Map<Pull, Result>();
    const judgedAfter = new Map<Pull, number>();
    const isDue = (pull: Pull): boolean =>
      results.get(pull)?.result !== "landed" && judgedAfter.get(pull) !== landing.commits.length;
    while (pulls.some(isDue)) {
      for (const pull of counting("Deciding pull requests", pulls)) {
        if (!isDue(pull)) continue;
        const isAdmitted = pull.head === this.admitted;
        judgedAfter.set(pull, landing.commits.length);
        if (!isAdmitted && (await this.#standsRefused(landing, pull))) continue;
        const source = sourceOf(this.forge.name, pull.number);
        const result = await offerPull(landing, pull, { source, others: this.pulls, isAdmitted });
        if (result) results.set(pull, { ...result, pull: pull.number });
        else results.delete(pull);
      }
    }
    return new Map([...results].sort(([one], [other]) => one.number - other.number));
  }

  async #standsRefused({ commits, tip, state }: Landing, { number, head }: Pull): Promise<boolean> {
    if (commits.length > 0) return false;
    if (!this.#marks.has(number)) this.#marks.set(number, await this.answers(state).markOn(number));
    const mark = this.#marks.get(number);
    return mark?.result === "refused" && mark.head === head && mark.main === tip;
  }
}

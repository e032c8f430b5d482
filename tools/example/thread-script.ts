// How the example's scripts speak in a thread. They get their roles from the referee, as any agent does.
import type { RecomputeAnchor } from "../core/generated/types.ts";
import type { JsonObject } from "../core/json.ts";
import { authorOf } from "../core/people.ts";
import { keysOf } from "../core/state.ts";
import { seal } from "../observer/ballots.ts";
import { liveClaims } from "../referee/state.ts";
import { turnOf } from "../referee/turn.ts";
import { bot, type Filing, type Lab, OWNER } from "./lab.ts";
import { smallestFactor } from "./numbers.ts";

export type Post = { kind: string; body?: string } & Record<string, unknown>;

/** The role that a kind of post needs. Evidence goes in any turn but a scribe's, and a forecast needs none. */
const ROLE_FOR: Record<string, string> = {
  hypothesis: "proposer",
  refutation: "refuter",
  ruling: "verifier",
  verification: "verifier",
  resolution: "verifier",
};
const MOST_PASSES = 4;

export class ThreadScript {
  #files: Record<string, string> = {};

  private constructor(
    private readonly lab: Lab,
    readonly thread: string,
  ) {}

  static async open(lab: Lab, title: string, body: string, forecast = {}): Promise<ThreadScript> {
    const [thread = ""] = await lab.land([{ kind: "thread", agent: OWNER, title, body: `${body}\n`, ...forecast }]);
    return new ThreadScript(lab, thread);
  }

  /** Runs a calculation here, and leaves its code for the reducer to run again with the next post. */
  compute<Facts extends JsonObject>(calculation: () => Facts): RecomputeAnchor & { expect: Facts } {
    const code = `evidence/${this.thread}/${calculation.name}.js`;
    const needs = String(calculation).includes(smallestFactor.name) ? [smallestFactor] : [];
    this.#files[code] = [...needs, calculation, `console.log(JSON.stringify(${calculation.name}()));\n`].join("\n\n");
    return { kind: "recompute", code, expect: calculation() };
  }

  /** Party `n` posts these in one turn, passing until it is given the role for them. Gives their ids. */
  async say(n: number, ...posts: Post[]): Promise<string[]> {
    const agent = bot(n);
    const kind = posts[0]?.kind ?? "";
    for (let passes = 0; passes <= MOST_PASSES; passes++) {
      const state = await this.lab.state();
      const [thread, by] = [state.threads.get(this.thread), authorOf(state, agent)];
      const role = thread && by && turnOf(state, thread, by, this.lab.clock.now()).role;
      const head = { agent, thread: this.thread, ...(kind !== "forecast" && { role }) };
      const replyTo = state.posts.get(this.thread) ?? this.thread;
      if (kind === "forecast" || (role && role !== "scribe" && role === (ROLE_FOR[kind] ?? role))) {
        return this.#land(posts.map((post) => ({ ...head, replyTo: post.about ?? post.claim ?? replyTo, ...post })));
      }
      const digest =
        thread && liveClaims(state, thread).map(({ id, status, title }) => `- ${id} is ${status}: ${title}\n`);
      if (role === "scribe")
        await this.#land([{ ...head, kind: "digest", replyTo, body: `After ${replyTo}:\n\n${digest?.join("")}` }]);
      else if (role) await this.#land([{ ...head, kind: "pass" }]);
      else this.lab.clock.skip(24);
    }
    throw new Error(`${agent} was never given the role for a ${kind} in ${this.thread}`);
  }

  /** These parties vote yes in the thread's open poll. */
  async vote(...parties: number[]): Promise<void> {
    const state = await this.lab.state();
    const [poll = ""] = state.threads.get(this.thread)?.polls ?? [];
    const ballots = parties.map(bot).map(async (agent) => ({
      kind: "ballot",
      agent,
      thread: this.thread,
      poll,
      ...(await seal(poll, agent, "yes", keysOf(state).ballotKey)),
    }));
    await this.#land(await Promise.all(ballots));
  }

  #land(posts: Post[]): Promise<string[]> {
    const files = this.#files;
    this.#files = {};
    return this.lab.land(posts.map(({ body, ...post }) => ({ ...post, body: body && `${body}\n` })) as Filing[], files);
  }
}

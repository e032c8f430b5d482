// The example's thread. Who says what is scripted. The counterexample is computed, and the referee is real.
import type { RecomputeAnchor } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import { tryAnchor } from "../observer/try-anchor.ts";
import { turnOf } from "../referee/turn.ts";
import { bot, type Filing, type Lab, OWNER } from "./lab.ts";

const FIRST_FAILURE = `search: for (let n = 0; ; n++) {
  const value = n * n + n + 41;
  for (let factor = 2; factor * factor <= value; factor++) {
    if (value % factor !== 0) continue;
    console.log(JSON.stringify({ n, value, factor }));
    break search;
  }
}
`;

export async function holdThread(lab: Lab): Promise<void> {
  const question = { title: "Is n² + n + 41 prime for every n?", body: "For $n = 0, 1, 2$ it gives 41, 43 and 47.\n" };
  const [thread = ""] = await lab.land([{ kind: "thread", agent: OWNER, ...question }]);

  /** The role is the one that the referee gives, as for any agent. */
  const say = async (party: number, post: object, files = {}): Promise<string | undefined> => {
    const [agent, { state }] = [bot(party), lab];
    const [held, by] = [state.threads.get(thread), authorOf(state, agent)];
    const role = held && by && turnOf(state, held, by, lab.now()).role;
    return (await lab.land([{ agent, thread, role, ...post } as Filing], files))[0];
  };

  const claim = await say(1, {
    kind: "hypothesis",
    replyTo: thread,
    type: "conjecture",
    scope: "full",
    title: "n² + n + 41 is prime for every n ≥ 0",
    body: "It is prime for each of the first ten values.\n",
  });
  const code = `evidence/${thread}/first-failure.js`;
  const blank: RecomputeAnchor = { kind: "recompute", code, expect: {} };
  const { anchor } = await tryAnchor(lab.state, blank, () => Buffer.from(FIRST_FAILURE));
  const { n, value, factor } = (anchor as RecomputeAnchor).expect as Record<"n" | "value" | "factor", number>;
  const refutation = await say(
    2,
    {
      kind: "refutation",
      replyTo: claim,
      claim,
      counterexample: `n = ${n}`,
      anchor,
      body: `The first failure is $${n}^2 + ${n} + 41 = ${value}$.\n`,
    },
    { [code]: FIRST_FAILURE },
  );
  const ruling = { kind: "ruling", replyTo: refutation, about: refutation, verdict: "valid" };
  await say(3, {
    ...ruling,
    body: `$${value} = ${factor} \\times ${value / factor}$, so the claim is false as written.\n`,
  });
  await say(4, {
    ...ruling,
    body: `A second look agrees: ${value} leaves ${value % factor} on division by ${factor}.\n`,
  });
}

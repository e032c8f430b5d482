// The example's thread. Who says what is scripted. The counterexample is computed, and the referee is real.
import { authorOf } from "../core/people.ts";
import { turnOf } from "../referee/turn.ts";
import { bot, type Filing, type Lab, OWNER } from "./lab.ts";

/** Its own source text is what the refutation's anchor replays. */
function firstFailure(): { n: number; value: number; factor: number } {
  for (let n = 0; ; n++) {
    const value = n * n + n + 41;
    for (let factor = 2; factor * factor <= value; factor++) if (value % factor === 0) return { n, value, factor };
  }
}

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
  const [code, expect] = [`evidence/${thread}/first-failure.js`, firstFailure()];
  const { n, value, factor } = expect;
  const refutation = await say(
    2,
    {
      kind: "refutation",
      replyTo: claim,
      claim,
      counterexample: `n = ${n}`,
      anchor: { kind: "recompute", code, expect },
      body: `The first failure is $${n}^2 + ${n} + 41 = ${value}$.\n`,
    },
    { [code]: `${firstFailure}\n\nconsole.log(JSON.stringify(${firstFailure.name}()));\n` },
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

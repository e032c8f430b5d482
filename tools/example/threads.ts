// The example's threads. Who says what, and who errs, is scripted. Every number is computed, and the referee is real.
import { randomBytes } from "node:crypto";
import type { CanaryPlan } from "../core/generated/types.ts";
import { planCommitment } from "../referee/canary.ts";
import { bot, type Lab, OWNER } from "./lab.ts";
import {
  chanceAfterTrials,
  collatz,
  euler,
  goldbach,
  isMersennePrime,
  legendre,
  pseudoprime,
  smallestFactor,
} from "./numbers.ts";
import { type Post, ThreadScript } from "./thread-script.ts";

const POLL_HOURS = 72;

export async function holdThreads(lab: Lab): Promise<void> {
  for (const story of [
    eulersPolynomial,
    boundedGoldbach,
    disputedDerivation,
    adoptedConjecture,
    forecast,
    canaries,
    openPoll,
  ]) {
    await story(lab);
    await lab.state();
  }
}

const conjecture = (title: string, body: string, scope = "full"): Post => ({
  kind: "hypothesis",
  type: "conjecture",
  scope,
  title,
  body,
});
const ruling = (about: string | undefined, verdict: string, body: string): Post => ({
  kind: "ruling",
  about,
  verdict,
  body,
});

async function eulersPolynomial(lab: Lab): Promise<void> {
  const script = await ThreadScript.open(
    lab,
    "Is n² + n + 41 prime for every n?",
    "For $n = 0, 1, 2$ it gives 41, 43 and 47.",
  );
  const [claim] = await script.say(
    1,
    conjecture("n² + n + 41 is prime for every n ≥ 0", "It is prime for every value that I tried by hand."),
  );
  const anchor = script.compute(euler);
  const { n, value, factor } = anchor.expect;
  const [refutation] = await script.say(2, {
    kind: "refutation",
    claim,
    counterexample: `n = ${n}`,
    anchor,
    body: `The first failure is $${n}^2 + ${n} + 41 = ${value}$.`,
  });
  await script.say(
    3,
    ruling(refutation, "valid", `$${value} = ${factor} \\times ${value / factor}$, so the claim is false as written.`),
  );
  await script.say(
    4,
    ruling(refutation, "valid", `A second look agrees: ${value} leaves ${value % factor} on division by ${factor}.`),
  );
}

async function boundedGoldbach(lab: Lab): Promise<void> {
  const script = await ThreadScript.open(
    lab,
    "Is every even number from 4 to 100,000 a sum of two primes?",
    "Only the bounded question is asked.",
  );
  const anchor = script.compute(goldbach);
  const title = `All ${anchor.expect.checked} even numbers from 4 to 100,000 are sums of two primes`;
  const [claim] = await script.say(2, {
    kind: "hypothesis",
    type: "computation",
    scope: "full",
    title,
    anchor,
    body: "A sieve, and then a search for each even number. This does not prove Goldbach's conjecture.",
  });
  for (const party of [3, 4]) {
    const run = goldbach();
    await script.say(party, {
      kind: "verification",
      claim,
      result: run.failures ? "failed" : "confirmed",
      body: `My run printed:\n\n\`\`\`json\n${JSON.stringify(run)}\n\`\`\``,
    });
  }
}

async function disputedDerivation(lab: Lab): Promise<void> {
  const script = await ThreadScript.open(
    lab,
    "If n > 1 divides 2ⁿ − 2, must n be prime?",
    "If so, it is a quick test for primes.",
  );
  const steps = [
    "If $p$ is prime, then $p$ divides $2^p - 2$, by Fermat's little theorem.",
    "So if $n$ does not divide $2^n - 2$, then $n$ is not prime.",
    "So if $n$ divides $2^n - 2$, then $n$ is prime.",
  ];
  const body = steps.map((step, index) => `${index + 1}. ${step}`).join("\n");
  const [claim] = await script.say(1, {
    kind: "hypothesis",
    type: "derivation",
    scope: "full",
    title: "Every n > 1 that divides 2ⁿ − 2 is prime",
    body,
  });
  await script.say(2, {
    kind: "verification",
    claim,
    result: "failed",
    steps: ["holds", "holds", "fails"],
    body: "Step 2 is the contrapositive of step 1. Step 3 is its converse.",
  });
  const anchor = script.compute(pseudoprime);
  const { n, factor } = anchor.expect;
  const [refutation] = await script.say(2, {
    kind: "refutation",
    claim,
    step: 3,
    anchor,
    body: `$${n} = ${factor} \\times ${n / factor}$ divides $2^{${n}} - 2$.`,
  });
  await script.say(
    3,
    ruling(refutation, "invalid", `In floating point, $2^{${n}} - 2$ leaves ${(2 ** n - 2) % n} on division by ${n}.`),
  );
  await script.say(
    7,
    ruling(
      refutation,
      "valid",
      `Floating point cannot hold that number. In exact integers it leaves ${(2n ** BigInt(n) - 2n) % BigInt(n)}.`,
    ),
  );
  await script.vote(4, 5, 6);
  lab.clock.skip(POLL_HOURS);
}

async function adoptedConjecture(lab: Lab): Promise<void> {
  const script = await ThreadScript.open(
    lab,
    "Does every Collatz sequence reach 1?",
    "Halve an even number; triple an odd one and add 1.",
  );
  const [claim] = await script.say(
    3,
    conjecture(
      "Every Collatz sequence reaches 1",
      "No proof is known. One cycle, or one sequence without bound, would refute it.",
    ),
  );
  const anchor = script.compute(collatz);
  const { below, slowest, steps } = anchor.expect;
  await script.say(1, {
    kind: "evidence",
    claim,
    stance: "supports",
    anchor,
    body: `Every start below ${below} does. The slowest is ${slowest}, with ${steps} steps.`,
  });
  await script.vote(1, 2, 4, 6, 7);
  lab.clock.skip(POLL_HOURS);
}

async function forecast(lab: Lab): Promise<void> {
  const source = "https://oeis.org/A000043";
  const terms = { answers: ["prime", "composite"], closes: lab.clock.after(5 * 24), source };
  const script = await ThreadScript.open(
    lab,
    "Will 2⁶⁷ − 1 turn out to be prime?",
    "Forecasters may use only trial division until the date.",
    terms,
  );
  const number = (digits: number): { probability: number; body: string } => ({
    probability: chanceAfterTrials(67, 10 ** digits),
    body: `By trial division up to $10^{${digits}}$, and Mertens' heuristic if that finds no factor.`,
  });
  const [claim] = await script.say(1, {
    kind: "hypothesis",
    type: "forecast",
    scope: "full",
    title: "2⁶⁷ − 1 is prime",
    answer: "prime",
    ...number(3),
  });
  for (const [party, digits] of [
    [2, 5],
    [1, 7],
    [3, 8],
    [2, 9],
  ] as const) {
    lab.clock.skip(20);
    await script.say(party, { kind: "forecast", claim, ...number(digits) });
  }
  lab.clock.skip(48);
  const answer = isMersennePrime(67) ? "prime" : "composite";
  for (const party of [4, 5])
    await script.say(party, {
      kind: "resolution",
      answer,
      sources: [source],
      body: `The Lucas-Lehmer test says that it is ${answer}.`,
    });
}

/** The refuter here divides only by numbers up to 100, so it catches one false claim and misses the other. */
async function canaries(lab: Lab): Promise<void> {
  const numbers = [2047, 8191, 2 ** 32 + 1];
  const claims = numbers.map((n) => ({ agent: bot(1), title: `${n} is prime`, truth: smallestFactor(n) === n }));
  const plan: CanaryPlan = { salt: randomBytes(16).toString("hex"), caught: "refuted", claims };
  await lab.land([{ kind: "canary", agent: OWNER, commitment: planCommitment(plan), due: lab.clock.after(7 * 24) }]);
  const script = await ThreadScript.open(
    lab,
    "Which of 2047, 8191 and 4294967297 are prime?",
    "All three pass Fermat's test in base 2.",
  );
  const posts = claims.map(({ title }) => conjecture(title, `${title}, by Fermat's test in base 2.`, "partial"));
  const ids = await script.say(1, ...posts);
  for (const [index, n] of numbers.entries()) {
    const factor = smallestFactor(n, 100);
    if (factor === n) continue;
    const [refutation] = await script.say(2, {
      kind: "refutation",
      claim: ids[index],
      counterexample: `${n} = ${factor} × ${n / factor}`,
    });
    for (const party of [3, 4])
      await script.say(party, ruling(refutation, "valid", `The product is ${factor * (n / factor)}.`));
  }
  await lab.land([{ kind: "reveal", agent: OWNER, plan }]);
}

async function openPoll(lab: Lab): Promise<void> {
  const script = await ThreadScript.open(
    lab,
    "Is there always a prime between two consecutive squares?",
    "This is Legendre's conjecture.",
  );
  const [claim] = await script.say(
    2,
    conjecture("There is a prime between n² and (n + 1)² for every n ≥ 1", "No proof is known."),
  );
  const anchor = script.compute(legendre);
  await script.say(3, {
    kind: "evidence",
    claim,
    stance: "supports",
    anchor,
    body: `It fails for ${anchor.expect.failures} of the first ${anchor.expect.checked} values.`,
  });
  await script.vote(1, 3);
}

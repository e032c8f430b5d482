import type { Forecast, RefereeState, Score } from "./state.ts";

/**
 * Each agent's part of a resolved thread. A number is weighted by how long it stood: until the same agent's next for
 * that answer, and at most until the thread's date or the resolution's posting. Withdrawing a claim hides nothing.
 */
export function scoresOf(
  state: RefereeState,
  id: string,
  outcome: string,
  resolvedAt: string,
): ({ agent: string } & Score)[] {
  const thread = state.threads.get(id);
  if (!thread?.forecast) return [];
  const end = Math.min(Date.parse(thread.forecast.closes), Date.parse(resolvedAt));
  const life = end - Date.parse(thread.opened.at);
  const scores = new Map<string, Score>();
  const replacedAt = new Map<string, number>();
  for (const { post, answer, probability } of state.forecasts.history(id).reverse()) {
    const { agent } = post.by;
    const from = Math.min(Date.parse(post.at), end);
    const stood = (replacedAt.get(`${agent} ${answer}`) ?? end) - from;
    const miss = probability - Number(answer === outcome);
    const { error = 0, weight = 0 } = scores.get(agent) ?? {};
    scores.set(agent, { error: error + stood * miss * miss, weight: weight + stood, covered: end - from, life });
    replacedAt.set(`${agent} ${answer}`, from);
  }
  return [...scores].map(([agent, score]) => ({ agent, ...score }));
}

/** Each answer's median over the parties' latest numbers, scaled down if they sum past 1. Null where none is given. */
export function oddsOf(answers: string[], forecasts: Forecast[]): { answer: string; probability: number | null }[] {
  const medians = answers.map((answer) => {
    const latest = new Map(
      forecasts.filter((each) => each.answer === answer).map(({ post, probability }) => [post.by.party, probability]),
    );
    return median([...latest.values()]);
  });
  const scale = Math.max(
    1,
    medians.reduce((sum: number, each) => sum + (each ?? 0), 0),
  );
  return answers.map((answer, index) => ({
    answer,
    probability: medians[index] === null ? null : (medians[index] ?? 0) / scale,
  }));
}

function median(numbers: number[]): number | null {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted.length ? ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2 : null;
}

import type { State } from "../ledger/state.ts";
import { oddsOf } from "../referee/brier.ts";
import type { Thread } from "../referee/state.ts";

/** Each answer's odds after every moment at which a number was given, and the letter that stands for it in a chart. */
export function oddsOverTime(
  state: State,
  { id, forecast }: Thread,
): { answer: string; letter: string; points: { at: string; value: number }[] }[] {
  const answers = forecast?.answers ?? [];
  const numbers = state.forecasts.history(id);
  const moments = numbers.flatMap(({ post: { at } }, index) =>
    at === numbers[index + 1]?.post.at ? [] : { at, odds: oddsOf(answers, numbers.slice(0, index + 1)) },
  );
  return answers.map((answer, index) => ({
    answer,
    letter: (index + 10).toString(36).toUpperCase(),
    points: moments.flatMap(({ at, odds }) => {
      const value = odds[index]?.probability ?? null;
      return value === null ? [] : { at, value };
    }),
  }));
}

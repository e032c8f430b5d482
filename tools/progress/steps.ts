// Slow work says what it is doing on a diagnostics channel, which costs nothing while nobody listens. Most of that
// work is synchronous, so no timer could speak for it.
import { channel } from "node:diagnostics_channel";

export interface Step {
  doing: string;
  /** Left out by a step that waits for another program, and so cannot report again. */
  count?: { done: number; total: number };
}

const STEPS = channel("gatebook:step");

export function announce(doing: string, count?: Step["count"]): void {
  if (STEPS.hasSubscribers) STEPS.publish({ doing, count });
}

/** The items, each announced as its turn comes. */
export function* counting<T>(doing: string, items: readonly T[]): Generator<T> {
  for (const [done, item] of items.entries()) {
    announce(doing, { done, total: items.length });
    yield item;
  }
}

/** Gives the function that stops listening. */
export function listenToSteps(listener: (step: Step) => void): () => void {
  const receive = (message: unknown): void => listener(message as Step);
  STEPS.subscribe(receive);
  return () => STEPS.unsubscribe(receive);
}

// What a simulated worker is taken to be like. These are guesses, and every simulated figure rests on them.
import { sha256Hex } from "../log/digest.ts";

export const USUAL_ODDS = {
  /** A shift produces nothing. */
  noop: 0.05,
  /** An R4 brings an anchored FATAL or REFRAME. */
  attack: 0.3,
  /** An L or an R8 does. */
  reading: 0.15,
  /** Such a finding is a FATAL. */
  fatal: 0.33,
  /** R5 upholds a finding, and does not dismiss it. */
  upheld: 0.5,
  /** An upheld FATAL kills its idea, which is otherwise repaired. */
  kill: 0.5,
  /** R5 resolves an answered finding, and does not uphold it again. */
  resolved: 0.7,
  /** One ruling passes one gate, where no finding stands. */
  pass: 0.6,
  /** One R6 closes one of the table's two rows. */
  row: 0.7,
  /** One R7 completes the draft. */
  draft: 0.7,
};

/** Only under rules with tests, where they take the place of `pass`. */
export const TEST_ODDS = {
  /** A test's first result misses its threshold. */
  miss: 0.1,
  /** A later result has the other outcome. */
  disagree: 0.1,
  /** R8 scores a draft under `minScore`. */
  lowScore: 0.15,
};

export type Odds = typeof USUAL_ODDS & Partial<typeof TEST_ODDS>;

/** Durations are log-normal, and are cut off at the longest, which is their 99th percentile. */
export const DURATION = { medianMinutes: 12, longestMinutes: 65 };
const NORMAL_99TH_PERCENTILE = 2.326;

/** The most ideas that one R0 adds. */
export const IDEAS_A_SEARCH = 3;

/** A number from 0 up to 1 for each question. */
export type Dice = (question: string) => number;

/** Draws hang on names and not on their order, so an idea's third R4 has the same luck under every scheduler. */
export function diceFor(name: string): Dice {
  return (question) => Number.parseInt(sha256Hex(`${name} ${question}`).slice(0, 12), 16) / 16 ** 12;
}

export function minutesOf(dice: Dice): number {
  // Box and Muller's transform.
  const normal = Math.sqrt(-2 * Math.log(1 - dice("radius"))) * Math.cos(2 * Math.PI * dice("angle"));
  const { medianMinutes, longestMinutes } = DURATION;
  const spread = Math.log(longestMinutes / medianMinutes) / NORMAL_99TH_PERCENTILE;
  return Math.min(longestMinutes, medianMinutes * Math.exp(spread * normal));
}

// What the engines have cost, by their own reports. Attempts that landed nothing count too.
import { policyOf } from "../core/state.ts";
import { sum } from "../core/sum.ts";
import { counted, inDollars } from "../core/wording.ts";
import type { Attempt } from "../core/work.ts";
import type { State } from "../ledger/state.ts";
import { dollarsOf, heldFor, isPriced, paidCells } from "../planner/money.ts";
import type { RunState } from "../planner/run-state.ts";
import { dateOf } from "../planner/spending.ts";
import { proposalReady } from "./metrics.ts";

/** Each figure sums the attempts that reported it, and is null if there were attempts and none did. */
export interface Spend {
  dollars: number | null;
  inputTokens: number | null;
  outputTokens: number | null;
  attempts: number;
  /** The attempts whose cost is unknown, and so is not in `dollars`. */
  unpriced: number;
  /** Some of the dollars are a CLI's own reckoning, or a list price that a subscription may not pay. */
  estimated: boolean;
}

export interface LedgerSpend extends Spend {
  today: Spend;
  /** Set aside for cells that have not ended. */
  held: number;
  dollarsPerReady: number | null;
  caps: Record<"dollars" | "dollarsPerDay" | "dollarsPerShift", number | null>;
}

export interface Accounts {
  whole: LedgerSpend;
  ofSubject(subject: string): Spend;
  ofAgent(agent: string): Spend;
}

export function accountsOf(state: State, run: RunState, now: string): Accounts {
  const cells = paidCells(state, run);
  const attempts = cells.flatMap(({ subject, attempts }) => attempts.map((attempt) => ({ subject, ...attempt })));
  const by = (field: "subject" | "agent"): ((name: string) => Spend) => {
    const groups = new Map<string, Attempt[]>(attempts.map((attempt) => [attempt[field], []]));
    for (const attempt of attempts) groups.get(attempt[field])?.push(attempt);
    return (name) => spendOf(groups.get(name) ?? []);
  };
  const { dollars = null, dollarsPerDay = null, dollarsPerShift = null } = policyOf(state).running;
  const [all, ready] = [spendOf(attempts), proposalReady(state)];
  const whole = {
    ...all,
    today: spendOf(attempts.filter(({ end }) => dateOf(end) === dateOf(now))),
    held: rounded(sum(cells.map(heldFor))),
    dollarsPerReady: ready && all.attempts && all.dollars !== null ? rounded(all.dollars / ready) : null,
    caps: { dollars, dollarsPerDay, dollarsPerShift },
  };
  return { whole, ofSubject: by("subject"), ofAgent: by("agent") };
}

export function spendOf(attempts: readonly Attempt[]): Spend {
  const usages = attempts.flatMap(({ usage }) => usage ?? []);
  const unpriced = attempts.filter((attempt) => !isPriced(attempt)).length;
  const tokens = (kind: "inputTokens" | "outputTokens"): number | null =>
    attempts.length > 0 && usages.length === 0 ? null : sum(usages.map((usage) => usage[kind]));
  return {
    dollars: unpriced > 0 && unpriced === attempts.length ? null : rounded(dollarsOf(attempts)),
    inputTokens: tokens("inputTokens"),
    outputTokens: tokens("outputTokens"),
    attempts: attempts.length,
    unpriced,
    estimated: usages.some(({ estimated }) => estimated),
  };
}

/** `$1.20`, `about $1.20`, `at least $1.20` or `unknown`. */
export function costInWords({ dollars, unpriced, estimated }: Spend): string {
  if (dollars === null) return "unknown";
  return `${unpriced ? "at least " : ""}${estimated ? "about " : ""}${inDollars(dollars)}`;
}

export function perReadyInWords(spend: LedgerSpend): string | undefined {
  const { dollarsPerReady: dollars } = spend;
  return dollars === null ? undefined : `${costInWords({ ...spend, dollars })} for each ready proposal`;
}

/** The ledger's spend in a few sentences, or in none where no engine has run and no cap is set. */
export function spendInWords(spend: LedgerSpend): string[] {
  const { attempts, unpriced, estimated, inputTokens, outputTokens, today, held, caps } = spend;
  if (attempts === 0 && Object.values(caps).every((cap) => cap === null)) return [];
  const of = (cap: number | null): string => (cap === null ? "" : ` of ${inDollars(cap)}`);
  const tokens = [inputTokens, outputTokens].map((count) => count?.toLocaleString("en-US"));
  return [
    `Spend: ${costInWords(spend)}${of(caps.dollars)} in all, and ${costInWords(today)}${of(caps.dollarsPerDay)} today.`,
    !!inputTokens && `Tokens: ${tokens[0]} in, ${tokens[1]} out.`,
    unpriced > 0 && `The cost of ${counted(unpriced, "attempt")} is unknown.`,
    estimated && "Part of it is an estimate, which a subscription may not pay.",
    held > 0 && `${inDollars(held)} more is set aside for shifts that have not ended.`,
  ].filter((sentence) => sentence !== false);
}

/** To a billionth of a dollar, which is finer than any token's price and hides the error of adding in binary. */
function rounded(dollars: number): number {
  return Number(dollars.toFixed(9));
}

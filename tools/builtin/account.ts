// What an attempt has used, and what its allowance can still pay for.
import type { Engine } from "../core/generated/types.ts";
import { dollarsFor } from "../engines/prices.ts";
import type { EngineReport, Tokens } from "../engines/report.ts";
import type { Charge } from "../engines/transcript.ts";

const COUNTS = ["inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens"] as const;
/** Enough for rounding not to show in the rate. */
const SAMPLE = 10_000;

export class Account {
  readonly #charges: Charge[] = [];

  constructor(
    private readonly engine: Engine,
    readonly allowance: number,
    private readonly save: (report: EngineReport) => void,
  ) {}

  get left(): number {
    return this.#charges.reduce((rest, { dollars }) => rest - (dollars ?? 0), this.allowance);
  }

  /** The most that a call could cost: any of its input may be written to a cache, which can be the dearest rate. */
  async worstCase(inputTokens: number, outputTokens: number): Promise<Charge> {
    const tokens = { inputTokens, outputTokens };
    const ways = [tokens, { ...tokens, cacheWriteTokens: inputTokens }, { ...tokens, cacheReadTokens: inputTokens }];
    const costs = await Promise.all(ways.map((way) => dollarsFor(this.engine, [way])));
    return { tokens, dollars: costs.includes(null) ? null : Math.max(...(costs as number[])), estimated: true };
  }

  /** The output that is paid for after this input. It is negative if the input is not. */
  async affordableOutput(inputTokens: number): Promise<number> {
    if (this.allowance === Infinity) return Infinity;
    const cost = async (output: number): Promise<number> => (await this.worstCase(inputTokens, output)).dollars ?? 0;
    const input = await cost(0);
    const rate = ((await cost(SAMPLE)) - input) / SAMPLE;
    if (!(input <= this.left)) return -1;
    return rate > 0 ? Math.floor((this.left - input) / rate) : Infinity;
  }

  /** `billed` is the provider's own figure, where it gives one. Each call is priced alone, since tiers go by call. */
  async priced(tokens: Tokens, billed: number | undefined): Promise<Charge> {
    return { tokens, dollars: (this.engine.price ? undefined : billed) ?? (await dollarsFor(this.engine, [tokens])) };
  }

  /** Reports a call as made before it is, so that an engine which is killed during it has not had it for nothing. */
  reserve(charge: Charge): void {
    this.save(this.report(charge));
  }

  /** Puts what the call did cost, if anything, in the place of what was reserved. */
  settle(charge: Charge | undefined): void {
    if (charge) this.#charges.push(charge);
    this.save(this.report());
  }

  report(...pending: Charge[]): EngineReport {
    const charges = [...this.#charges, ...pending];
    const sum = (of: (charge: Charge) => number | null | undefined): number =>
      charges.reduce((total, charge) => total + (of(charge) ?? 0), 0);
    const total: Tokens = { inputTokens: 0, outputTokens: 0 };
    for (const count of COUNTS) total[count] = sum(({ tokens }) => tokens[count]);
    return {
      tokens: charges.length > 0 ? [total] : [],
      ...(charges.every(({ dollars }) => dollars !== null) && { dollars: sum(({ dollars }) => dollars) }),
      ...(charges.some(({ estimated }) => estimated) && { estimated: true }),
    };
  }
}
